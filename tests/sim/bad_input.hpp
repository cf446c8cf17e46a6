#pragma once

#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/error.hpp"
#include "sim/math/random.hpp"

namespace muster::sim::test {

/// The message of the `DataError` that `read` throws, or empty text if it throws none.
std::string refusal_of(const auto& read) {
  try {
    read();
  } catch (const DataError& error) {
    return error.what();
  }
  return {};
}

/// One change to a good file, and how it must be refused.
struct Mistake {
  std::string_view good;
  std::string bad;
  std::string_view cause;
  /// From the line of the change to the line that the error names.
  int lines_away = 0;
};

/// `read` must call its text "file".
void expect_refusals(std::string_view text, const std::vector<Mistake>& mistakes, const auto& read) {
  for (const Mistake& mistake : mistakes) {
    const std::size_t at = text.find(mistake.good);
    ASSERT_NE(at, std::string_view::npos) << mistake.good;
    const std::string changed = std::string(text).replace(at, mistake.good.size(), mistake.bad);
    const auto line = 1 + std::ranges::count(text.substr(0, at), '\n') + mistake.lines_away;
    EXPECT_THAT(refusal_of([&] { read(changed); }),
                testing::AllOf(testing::StartsWith("file:" + std::to_string(line) + ": "),
                               testing::HasSubstr(std::string(mistake.cause))))
        << mistake.bad.substr(0, 80);
  }
}

/// `text` as other editors would save it.
inline std::vector<std::string> as_saved_elsewhere(std::string_view text) {
  const auto with_line_ends = [&](std::string_view line_end) {
    std::string changed;
    for (const char letter : text) changed += letter == '\n' ? line_end : std::string_view(&letter, 1);
    return changed;
  };
  return {with_line_ends("\r\n"), with_line_ends(" \t\n"), "\xEF\xBB\xBF" + with_line_ends(" \r\n"),
          std::string(text.substr(0, text.size() - 1)), std::string(text) + "\n\n"};
}

/// `bytes` with a few changed, dropped or copied from elsewhere in them.
template <class Bytes>
Bytes damaged(Bytes bytes, Random& random) {
  for (u32 changes = 1 + random.below(3); changes > 0 && !bytes.empty(); --changes) {
    const auto anywhere = [&] { return bytes.begin() + random.below(static_cast<u32>(bytes.size())); };
    const auto at = anywhere();
    const auto other = *anywhere();
    switch (random.below(4)) {
      case 0: *at = static_cast<Bytes::value_type>(random.next()); break;
      case 1: *at = other; break;
      case 2: bytes.insert(at, other); break;
      default: bytes.erase(at, at + std::min<std::ptrdiff_t>(random.between(1, 8), bytes.end() - at));
    }
  }
  return bytes;
}

/// `read` may take damaged copies of `bytes` or throw `DataError`, and nothing else. It must do each at times.
void expect_survives_damage(const auto& bytes, int copies, const auto& read) {
  Random random(1);
  int refused = 0;
  for (int copy = 0; copy < copies; ++copy)
    refused += refusal_of([&] { read(damaged(bytes, random)); }).empty() ? 0 : 1;
  EXPECT_GT(refused, 0);
  EXPECT_LT(refused, copies);
}

}  // namespace muster::sim::test
