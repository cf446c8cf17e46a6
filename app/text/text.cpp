#include "app/text/text.hpp"

#include <span>
#include <stdexcept>

#include "sim/data/embedded.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app {

std::span<const sim::EmbeddedFile> embedded_english();
std::span<const sim::EmbeddedFile> embedded_german();

namespace {

constexpr std::size_t longest_text = 1000;

Language current_language = Language::english;

StringTable read_strings(std::span<const sim::EmbeddedFile> files) {
  StringTable table;
  for (const sim::EmbeddedFile& file : files) {
    const std::string_view area = file.name.substr(0, file.name.find('.'));
    const auto top = sim::TomlValue::parse(file.bytes, file.name);
    for (const std::string& key : top.keys()) table[fmt::format("{}.{}", area, key)] = top[key].text(longest_text);
  }
  return table;
}

}  // namespace

const StringTable& strings_of(Language language) {
  static const std::array tables{read_strings(embedded_english()), read_strings(embedded_german())};
  return tables[static_cast<std::size_t>(language)];
}

void set_language(Language language) { current_language = language; }

const std::string* find_text(std::string_view key) {
  const StringTable& table = strings_of(current_language);
  const auto found = table.find(key);
  return found == table.end() ? nullptr : &found->second;
}

const std::string& tr(std::string_view key) {
  if (const std::string* text = find_text(key)) return *text;
  throw std::logic_error(fmt::format("the string table has no key {}", key));
}

}  // namespace muster::app
