#pragma once

#include <cctype>
#include <string>
#include <string_view>

namespace muster::app {

/// For comparing what people type: in lower case, and without the letters of `ignored`.
inline std::string folded(std::string_view text, std::string_view ignored = " ") {
  std::string letters;
  for (const char letter : text) {
    if (!ignored.contains(letter)) letters += static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return letters;
}

}  // namespace muster::app
