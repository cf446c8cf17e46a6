#include "sim/data/text.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/data/error.hpp"

namespace muster::sim {
namespace {

constexpr std::string_view blanks = " \t\r";

/// Removes and returns what comes before the first of `separators`, and removes that too.
std::string_view cut_before(std::string_view& text, std::string_view separators) {
  const std::string_view part = text.substr(0, text.find_first_of(separators));
  text.remove_prefix(std::min(part.size() + 1, text.size()));
  return part;
}

}  // namespace

void fail_at_line(std::string_view source, std::size_t line, std::string_view cause) {
  throw DataError(fmt::format("{}:{}: {}", source, line, cause));
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t max_length = 40;
  return fmt::format("{:?}{}", text.substr(0, max_length), text.size() > max_length ? "..." : "");
}

LineReader::LineReader(std::string_view text, std::string_view source, std::size_t first_line)
    : rest_(text), source_(source), line_(first_line), next_line_(first_line) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  if (rest_.starts_with(byte_order_mark)) rest_.remove_prefix(byte_order_mark.size());
  if (rest_.starts_with("\xFF\xFE") || rest_.starts_with("\xFE\xFF")) fail("this is UTF-16; save the file as UTF-8");
}

std::string_view LineReader::next() {
  while (!rest_.empty()) {
    const std::string_view line = cut_before(rest_, "\n");
    const std::size_t number = next_line_++;
    const std::size_t first = line.find_first_not_of(blanks);
    if (first == std::string_view::npos) continue;
    line_ = number;
    return line.substr(first, line.find_last_not_of(blanks) + 1 - first);
  }
  return {};
}

std::vector<std::string_view> words_of(std::string_view line) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    if (const std::string_view word = cut_before(line, blanks); !word.empty()) words.push_back(word);
  }
  return words;
}

}  // namespace muster::sim
