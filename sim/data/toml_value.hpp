#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/error.hpp"
#include "sim/data/text.hpp"
#include "sim/math/fixed.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

/// Room for the largest map with all the objects and triggers it may have.
inline constexpr std::size_t max_toml_size = std::size_t{4} << 20U;
/// Of the name of a type, an upgrade or a map's object, in bytes.
inline constexpr std::size_t max_name_length = 32;

/// A place in a TOML file, where a value may or may not be. Reading one that is of the wrong type, out of range, or
/// absent with no `fallback`, throws a `DataError` that names the file, the line, the key and what was expected.
class TomlValue {
 public:
  /// The top table of `text`. `source` names it in errors. Values are counted roughly, by their punctuation.
  static TomlValue parse(std::string_view text, std::string_view source, UnknownKeys unknown_keys = UnknownKeys::refuse,
                         std::size_t max_values = max_toml_size / 4);

  explicit operator bool() const;
  /// An absent table has no keys.
  TomlValue operator[](std::string_view key) const;
  /// Of a table, in alphabetical order.
  std::vector<std::string> keys() const;
  /// Refuses a table with any other key.
  void allow_keys(const std::vector<std::string_view>& keys) const;
  /// Refuses a table whose `format` key, if it has one, is past `newest`.
  void check_format(i32 newest) const;

  bool is_list() const;
  /// An absent list is empty.
  std::vector<TomlValue> items(std::size_t max_count) const;
  /// A list with one item for each of `parts`, which name them.
  std::vector<TomlValue> tuple(const std::vector<std::string_view>& parts) const;

  i64 wide_integer(i64 low, i64 high) const;
  i32 integer(i32 low, i32 high, std::optional<i32> fallback = {}) const;
  Fixed number(Fixed low, Fixed high, std::optional<Fixed> fallback = {}) const;
  /// Written in seconds, and rounded to the nearest tick.
  i32 ticks(i32 low, i32 high, std::optional<i32> fallback = {}) const;
  bool flag(bool fallback) const;
  std::string text(std::size_t max_length, const std::optional<std::string>& fallback = {}) const;
  /// Text without its quotes, or a number or a flag as text.
  std::string spelling() const;
  /// Text that is not empty.
  std::string name() const;
  /// The index in `names` of the text.
  std::size_t choice(std::span<const std::string_view> names) const;
  /// The lines of a text; valid while any value of the file is.
  LineReader lines() const;

  std::size_t line() const;
  [[noreturn]] void fail(std::string_view cause) const;

 private:
  struct Place;

  explicit TomlValue(Place place);

  std::shared_ptr<const Place> place_;
};

/// TOML can hold no other text.
bool is_utf8(std::string_view text);
/// As a TOML string on one line.
std::string toml_string(std::string_view text);
/// As a number that `TomlValue::ticks` reads back exactly.
std::string toml_seconds(Tick ticks);

}  // namespace muster::sim
