#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace muster::sim {

/// Nothing unless all of `text` is one decimal number that fits.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* const text_end = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), text_end, number);
  return error == std::errc{} && end == text_end ? std::optional(number) : std::nullopt;
}

}  // namespace muster::sim
