#pragma once

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>

// The string table, which belongs to the window's thread. The key menu.quit is `quit` in app/text/LANGUAGE/menu.toml.
namespace muster::app {

enum class Language : std::uint8_t { english, german };

struct LanguageName {
  std::string_view code;
  std::string_view native;
  std::string_view english;
};
/// In the order of `Language`.
inline constexpr auto languages =
    std::to_array<LanguageName>({{"en", "English", "English"}, {"de", "Deutsch", "German"}});

using StringTable = std::map<std::string, std::string, std::less<>>;
const StringTable& strings_of(Language language);

void set_language(Language language);

/// Null if the table has no such key, as for a name from someone else's rules.
const std::string* find_text(std::string_view key);

/// The text for `key`, which the table must have.
const std::string& tr(std::string_view key);

/// The same with its placeholders, {0}, {1} and so on, filled in.
template <class First, class... Rest>
std::string tr(std::string_view key, const First& first, const Rest&... rest) {
  return fmt::vformat(tr(key), fmt::make_format_args(first, rest...));
}

}  // namespace muster::app
