#include "net/protocol/plain_text.hpp"

#include <array>
#include <bit>
#include <optional>

namespace muster::net {
namespace {

struct Character {
  char32_t code = 0;
  std::size_t bytes = 0;
};

std::optional<Character> first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  const auto bytes = static_cast<std::size_t>(std::countl_one(lead));
  if (bytes == 0) return Character{lead, 1};
  if (bytes == 1 || bytes > 4 || bytes > text.size()) return std::nullopt;
  char32_t code = lead & (0x7fU >> bytes);
  for (const char next : text.substr(1, bytes - 1)) {
    if ((next & 0xc0) != 0x80) return std::nullopt;
    code = code << 6U | (next & 0x3f);
  }
  constexpr std::array<char32_t, 5> lowest_of_length{0, 0, 0x80, 0x800, 0x1'0000};
  const bool surrogate = code >= 0xd800 && code <= 0xdfff;
  if (code < lowest_of_length[bytes] || code > 0x10'ffff || surrogate) return std::nullopt;
  return Character{code, bytes};
}

bool is_printable(char32_t code) {
  const bool control = code < 0x20 || (code >= 0x7f && code <= 0x9f);
  const bool changes_line_or_direction = (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069);
  return !control && !changes_line_or_direction;
}

}  // namespace

std::string plain_text(std::string_view text, std::size_t max_bytes) {
  std::string plain;
  while (!text.empty()) {
    const std::optional<Character> character = first_character(text);
    if (character && is_printable(character->code)) {
      if (plain.size() + character->bytes > max_bytes) break;
      plain += text.substr(0, character->bytes);
    }
    text.remove_prefix(character ? character->bytes : 1);
  }
  return plain;
}

}  // namespace muster::net
