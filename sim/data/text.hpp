#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/math/integers.hpp"

namespace muster::sim {

/// Throws `DataError`.
[[noreturn]] void fail_at_line(std::string_view source, std::size_t line, std::string_view cause);

/// Part of a file, made short and printable for a message.
std::string excerpt(std::string_view text);

/// Walks over a text's lines, leaving out the blanks around each, and lines that are all blank.
class LineReader {
 public:
  /// `source` names the text in errors, where it starts at `first_line`.
  LineReader(std::string_view text, std::string_view source, std::size_t first_line = 1);

  /// Empty at the end.
  std::string_view next();
  /// Names the line that `next` last returned.
  [[noreturn]] void fail(std::string_view cause) const { fail_at_line(source_, line_, cause); }

 private:
  std::string_view rest_;
  std::string_view source_;
  std::size_t line_;
  std::size_t next_line_;
};

/// The parts of `line` between spaces and tabs.
std::vector<std::string_view> words_of(std::string_view line);

}  // namespace muster::sim
