#include "sim/data/toml_value.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <limits>
#include <sstream>
#include <utility>

#include "sim/data/decimal.hpp"
#include "sim/data/error.hpp"

namespace muster::sim {
namespace {

/// With at most three decimals.
std::string ratio_text(i64 numerator, i64 denominator) {
  const i64 thousandths = (std::abs(numerator) * 1000 + denominator / 2) / denominator;
  std::string text = fmt::format("{}{}.{:03}", numerator < 0 ? "-" : "", thousandths / 1000, thousandths % 1000);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

/// On a line. toml++ recurses for each part of a dotted key, with no limit, so a long one would overflow the stack.
constexpr std::ptrdiff_t max_dots = 100;

/// Two together, as in a row of terrain, cannot be between the parts of a key.
std::ptrdiff_t lone_dots(std::string_view line) {
  std::ptrdiff_t count = 0;
  for (std::size_t at = line.find('.'); at != std::string_view::npos;) {
    const std::size_t end = line.find_first_not_of('.', at);
    count += std::min(end, line.size()) == at + 1 ? 1 : 0;
    at = line.find('.', end);
  }
  return count;
}

/// Before toml++ sees it, since that spends up to 250 bytes on a value that took two to write.
void refuse_excess(std::string_view text, std::string_view source, std::size_t max_values) {
  std::size_t values = 0;
  LineReader lines(text, source);
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    if (line.starts_with('#')) continue;
    const std::ptrdiff_t openings = std::ranges::count(line, '=') + std::ranges::count(line, '[');
    const std::ptrdiff_t dots = openings != 0 ? lone_dots(line) : 0;
    if (dots > max_dots) lines.fail(fmt::format("a line with a key may have at most {} dots", max_dots));
    values += static_cast<std::size_t>(openings + dots + std::ranges::count(line, ','));
    if (values > max_values) lines.fail(fmt::format("the file has more than the limit of {} values", max_values));
  }
}

}  // namespace

struct TomlValue::Place {
  struct File {
    std::string source;
    toml::table top;
    UnknownKeys unknown_keys;
  };

  std::shared_ptr<const File> file;
  /// Null if the value is absent.
  const toml::node* node = nullptr;
  /// What messages call it.
  std::string label;
  /// Of an absent value, that of its table.
  std::size_t line = 1;

  Place inner(const toml::node* child, std::string child_label) const {
    return {file, child, std::move(child_label), child != nullptr ? child->source().begin.line : line};
  }

  [[noreturn]] void expected(std::string_view what) const {
    fail_at_line(file->source, line,
                 fmt::format("{} {} {}", label, node != nullptr ? "must be" : "is missing; it must be", what));
  }

  [[noreturn]] void expected_number(const std::string& what) const {
    expected(node != nullptr && node->is_string() ? what + ", without quotes" : what);
  }

  template <class Value>
  const auto& as(std::string_view what) const {
    if (node == nullptr || !node->is<Value>()) expected(what);
    return *node->as<Value>();
  }

  /// Nothing unless it is a number that fits.
  std::optional<Fixed> fixed() const {
    if (node == nullptr) return {};
    if (const auto* decimal = node->as_floating_point()) return fixed_from_decimal(decimal->get());
    const auto* whole = node->as_integer();
    if (whole == nullptr || !std::in_range<i16>(whole->get())) return {};
    return Fixed::whole(static_cast<i32>(whole->get()));
  }
};

TomlValue::TomlValue(Place place) : place_(std::make_shared<const Place>(std::move(place))) {}

TomlValue TomlValue::parse(std::string_view text, std::string_view source, UnknownKeys unknown_keys,
                           std::size_t max_values) {
  if (text.size() > max_toml_size) {
    throw DataError(fmt::format("{}: larger than the limit of {} MiB", source, max_toml_size >> 20U));
  }
  refuse_excess(text, source, max_values);
  try {
    const auto file = std::make_shared<const Place::File>(std::string(source), toml::parse(text), unknown_keys);
    return TomlValue({file, &file->top, "the file"});
  } catch (const toml::parse_error& error) {
    const bool is_misencoded = error.description().contains("utf-8");
    fail_at_line(source, error.source().begin.line,
                 is_misencoded ? "this is not UTF-8; save the file in that encoding" : error.description());
  }
}

TomlValue::operator bool() const { return place_->node != nullptr; }

TomlValue TomlValue::operator[](std::string_view key) const {
  const toml::node* child = *this ? place_->as<toml::table>("a table").get(key) : nullptr;
  return TomlValue(place_->inner(child, fmt::format("`{}`", key)));
}

std::vector<std::string> TomlValue::keys() const {
  std::vector<std::string> names;
  if (!*this) return names;
  for (const auto& [key, value] : place_->as<toml::table>("a table")) names.emplace_back(key.str());
  return names;
}

void TomlValue::allow_keys(const std::vector<std::string_view>& keys) const {
  if (!*this || place_->file->unknown_keys == UnknownKeys::ignore) return;
  for (const auto& [key, value] : place_->as<toml::table>("a table")) {
    if (std::ranges::find(keys, key.str()) != keys.end()) continue;
    fail_at_line(place_->file->source, key.source().begin.line,
                 fmt::format("unknown key {}; the keys here are {}", excerpt(key.str()), fmt::join(keys, ", ")));
  }
}

void TomlValue::check_format(i32 newest) const {
  const TomlValue format = (*this)["format"];
  const i32 version = format.integer(1, std::numeric_limits<i32>::max(), 1);
  if (version > newest) format.fail(fmt::format("format {} needs a newer Muster; this one reads {}", version, newest));
}

bool TomlValue::is_list() const { return *this && place_->node->is_array(); }

std::vector<TomlValue> TomlValue::items(std::size_t max_count) const {
  if (!*this) return {};
  const toml::array& list = place_->as<toml::array>("a list");
  if (list.size() > max_count) place_->expected(fmt::format("a list of at most {}, not {}", max_count, list.size()));
  std::vector<TomlValue> items;
  for (const toml::node& item : list) items.push_back(TomlValue(place_->inner(&item, "each of " + place_->label)));
  return items;
}

std::vector<TomlValue> TomlValue::tuple(const std::vector<std::string_view>& parts) const {
  const std::string shape = fmt::format("[{}]", fmt::join(parts, ", "));
  const toml::array& list = place_->as<toml::array>(shape);
  if (list.size() != parts.size()) place_->expected(shape);
  std::vector<TomlValue> items;
  items.reserve(parts.size());
  for (const std::string_view part : parts) {
    items.push_back(TomlValue(place_->inner(&list[items.size()], fmt::format("{} of {}", part, place_->label))));
  }
  return items;
}

i64 TomlValue::wide_integer(i64 low, i64 high) const {
  const std::optional<i64> value = *this && place_->node->is_number() ? place_->node->value<i64>() : std::nullopt;
  if (!value || *value < low || *value > high)
    place_->expected_number(fmt::format("a whole number from {} to {}", low, high));
  return *value;
}

i32 TomlValue::integer(i32 low, i32 high, std::optional<i32> fallback) const {
  return !*this && fallback ? *fallback : static_cast<i32>(wide_integer(low, high));
}

Fixed TomlValue::number(Fixed low, Fixed high, std::optional<Fixed> fallback) const {
  if (!*this && fallback) return *fallback;
  const std::optional<Fixed> value = place_->fixed();
  if (!value || *value < low || *value > high) {
    place_->expected_number(
        fmt::format("a number from {} to {}", ratio_text(low.raw, Fixed::one), ratio_text(high.raw, Fixed::one)));
  }
  return *value;
}

i32 TomlValue::ticks(i32 low, i32 high, std::optional<i32> fallback) const {
  if (!*this && fallback) return *fallback;
  const std::optional<Fixed> seconds = place_->fixed();
  const i64 ticks =
      seconds && seconds->raw >= 0 ? (i64{seconds->raw} * ticks_per_second + Fixed::one / 2) / Fixed::one : -1;
  if (ticks < low || ticks > high) {
    place_->expected_number(fmt::format("from {} to {} seconds", toml_seconds(low), toml_seconds(high)));
  }
  return static_cast<i32>(ticks);
}

bool TomlValue::flag(bool fallback) const { return *this ? place_->as<bool>("true or false").get() : fallback; }

std::string TomlValue::text(std::size_t max_length, const std::optional<std::string>& fallback) const {
  if (!*this && fallback) return *fallback;
  const std::string& text = place_->as<std::string>("text in quotes").get();
  if (text.size() > max_length) place_->expected(fmt::format("at most {} bytes long", max_length));
  return text;
}

std::string TomlValue::spelling() const {
  if (!*this || !place_->node->is_value()) place_->expected("a single value");
  if (const auto* text = place_->node->as_string()) return text->get();
  if (const auto whole = place_->node->value<i64>(); whole && place_->node->is_number()) return std::to_string(*whole);
  std::ostringstream written;
  written << toml::toml_formatter(*place_->node);
  return written.str();
}

std::string TomlValue::name() const {
  std::string name = text(max_name_length);
  if (name.empty()) place_->expected("a name, not empty text");
  return name;
}

std::size_t TomlValue::choice(std::span<const std::string_view> names) const {
  const std::string choices =
      names.empty() ? "one of a list that is empty" : fmt::format("one of {}", fmt::join(names, ", "));
  const std::string& text = place_->as<std::string>(choices).get();
  const auto found = std::ranges::find(names, text);
  if (found == names.end()) place_->expected(fmt::format("{}, not {}", choices, excerpt(text)));
  return static_cast<std::size_t>(found - names.begin());
}

LineReader TomlValue::lines() const {
  const std::string& text = place_->as<std::string>("rows of text between ''' and '''").get();
  // Counted back from the end, since TOML drops a line break that follows the opening quotes.
  const i64 first = i64{place_->node->source().end.line} - std::ranges::count(text, '\n');
  return {text, place_->file->source, std::max(line(), static_cast<std::size_t>(std::max<i64>(first, 0)))};
}

std::size_t TomlValue::line() const { return place_->line; }

void TomlValue::fail(std::string_view cause) const { fail_at_line(place_->file->source, line(), cause); }

bool is_utf8(std::string_view text) {
  const auto is_ascii = [](char byte) { return static_cast<u8>(byte) < 0x80; };
  if (std::ranges::all_of(text, is_ascii)) return true;
  std::string comment = "#" + std::string(text);
  std::ranges::replace_if(comment, is_ascii, '#');
  try {
    return toml::parse(comment).empty();
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string toml_string(std::string_view text) {
  const toml::value<std::string> value{std::string(text)};
  std::ostringstream quoted;
  quoted << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  if (lone_dots(text) <= max_dots / 4) return quoted.str();

  std::string without_dots;
  for (const char letter : quoted.str()) without_dots += letter == '.' ? "\\u002E" : std::string(1, letter);
  return without_dots;
}

std::string toml_seconds(Tick ticks) { return ratio_text(ticks, ticks_per_second); }

}  // namespace muster::sim
