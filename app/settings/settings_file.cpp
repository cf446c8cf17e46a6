#include "app/settings/settings_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "app/files/files.hpp"
#include "app/text/folding.hpp"
#include "net/protocol/types.hpp"
#include "sim/data/error.hpp"
#include "sim/data/number_text.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app {
namespace {

constexpr sim::i32 settings_format = 1;
constexpr std::size_t largest_settings_file = mebibyte;

/// A name or a word, whatever its case and however its parts are joined.
std::string word_of(std::string_view text) { return folded(text, " _-"); }

[[noreturn]] void refuse_value(const sim::TomlValue& value, std::string_view wanted) {
  value.fail(fmt::format("{} is not {}", sim::excerpt(value.spelling()), wanted));
}

bool read_switch(const sim::TomlValue& value) {
  const std::string word = word_of(value.spelling());
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  refuse_value(value, "true or false");
}

int read_percent(const sim::TomlValue& value, PercentRange range) {
  const std::optional<int> percent = sim::parse_number<int>(folded(value.spelling(), " %"));
  if (percent && *percent >= range.least && *percent <= range.most) return *percent;
  refuse_value(value, fmt::format("a whole percentage from {} to {}", range.least, range.most));
}

Language read_language(const sim::TomlValue& value) {
  const std::string spelling = folded(value.spelling(), " ");
  const std::string word = spelling.substr(0, spelling.find_first_of("_-."));
  for (std::size_t index = 0; index < languages.size(); ++index) {
    const LanguageName& name = languages[index];
    if (word == name.code || word == word_of(name.native) || word == word_of(name.english))
      return static_cast<Language>(index);
  }
  refuse_value(value, "one of the languages, en and de");
}

std::string read_player_name(const sim::TomlValue& value) {
  std::string name = value.spelling();
  if (name.size() > net::max_name_bytes)
    refuse_value(value, fmt::format("a name of at most {} bytes", net::max_name_bytes));
  return name;
}

/// One line of the file. Reading and writing both follow these, so they cannot drift apart.
struct SettingLine {
  std::string_view key;
  std::string_view comment;
  std::function<void(const sim::TomlValue&, Settings&)> read;
  std::function<std::string(const Settings&)> write;
};

SettingLine switch_line(std::string_view key, bool Settings::* member) {
  return {key, "true or false", [=](const sim::TomlValue& value, Settings& to) { to.*member = read_switch(value); },
          [=](const Settings& from) { return fmt::format("{}", from.*member); }};
}

SettingLine percent_line(std::string_view key, int Settings::* member, PercentRange range) {
  return {key, "percent", [=](const sim::TomlValue& value, Settings& to) { to.*member = read_percent(value, range); },
          [=](const Settings& from) { return std::to_string(from.*member); }};
}

std::vector<SettingLine> setting_lines() {
  return {
      {"name", "shown to other players",
       [](const sim::TomlValue& value, Settings& to) { to.player_name = read_player_name(value); },
       [](const Settings& from) { return sim::toml_string(from.player_name); }},
      {"language", "en or de", [](const sim::TomlValue& value, Settings& to) { to.language = read_language(value); },
       [](const Settings& from) { return sim::toml_string(languages[static_cast<sim::u8>(from.language)].code); }},
      percent_line("volume", &Settings::volume_percent, volume_range),
      switch_line("fullscreen", &Settings::fullscreen),
      {"scale", "percent, or \"auto\"",
       [](const sim::TomlValue& value, Settings& to) {
         to.scale_percent = word_of(value.spelling()).starts_with("auto") ? 0 : read_percent(value, scale_range);
       },
       [](const Settings& from) { return from.scale_percent == 0 ? "\"auto\"" : std::to_string(from.scale_percent); }},
      switch_line("edge_scrolling", &Settings::edge_scrolling),
      percent_line("scroll_speed", &Settings::scroll_speed_percent, scroll_speed_range),
      switch_line("menu_battle", &Settings::menu_battle),
  };
}

/// A bad line costs only itself.
class SettingsReader {
 public:
  LoadedSettings read(const std::filesystem::path& file) && {
    attempt([&] {
      const auto top = sim::TomlValue::parse(read_file(file, {largest_settings_file}), file.string());
      attempt([&] { top.check_format(settings_format); });
      for (const std::string& key : top.keys()) {
        if (word_of(key) == "keys") {
          attempt([&] { read_keys(top[key]); });
        } else if (key != "format") {
          attempt([&] { read_setting(key, top[key]); });
        }
      }
    });
    return std::move(loaded_);
  }

 private:
  void attempt(const std::function<void()>& step) {
    try {
      step();
    } catch (const sim::DataError& error) {
      loaded_.problems.emplace_back(error.what());
    }
  }

  void read_keys(const sim::TomlValue& table) {
    // A setting that is added at the end of the file lands in this table.
    for (const std::string& key : table.keys()) attempt([&] { read_setting(key, table[key]); });
  }

  void read_setting(const std::string& key, const sim::TomlValue& value) {
    if (std::ranges::contains(seen_, word_of(key))) value.fail(sim::excerpt(key) + " is set twice");
    seen_.push_back(word_of(key));
    for (const SettingLine& line : setting_lines()) {
      if (word_of(line.key) == word_of(key)) return line.read(value, loaded_.settings);
    }
    for (int index = 0; index < static_cast<int>(action_count); ++index) {
      if (word_of(action_name(KeyAction{} + index)) == word_of(key)) return read_binding(KeyAction{} + index, value);
    }
    value.fail("there is no setting or action called " + sim::excerpt(key));
  }

  void read_binding(KeyAction action, const sim::TomlValue& value) {
    const std::optional<Chord> chord = parse_chord(value.spelling());
    if (!chord) refuse_value(value, R"(a key, such as "F5" or "Ctrl+Q"; name keys as on a US keyboard)");
    for (const KeyAction rival : bound_) {
      if (chord->scancode != 0 && loaded_.settings.keys[rival] == *chord && are_rivals(action, rival))
        value.fail(fmt::format("{} is also the key of {}", chord_name(*chord), action_name(rival)));
    }
    loaded_.settings.keys.bind(action, *chord);
    bound_.push_back(action);
  }

  LoadedSettings loaded_;
  std::vector<std::string> seen_;
  /// By the file. It may take a key from any other action.
  std::vector<KeyAction> bound_;
};

std::filesystem::path keep_copy(const std::filesystem::path& file) {
  for (int number = 1;; ++number) {
    std::filesystem::path copy = file;
    copy += fmt::format(".old{}", number);
    if (std::filesystem::exists(copy)) continue;
    std::filesystem::copy_file(file, copy);
    return copy;
  }
}

}  // namespace

std::filesystem::path settings_path(const std::filesystem::path& data_dir) { return data_dir / "settings.toml"; }

LoadedSettings load_settings(const std::filesystem::path& file) {
  std::error_code unknown;
  return std::filesystem::exists(file, unknown) ? SettingsReader{}.read(file) : LoadedSettings{};
}

std::string settings_text(const Settings& settings) {
  std::string text =
      fmt::format("# Muster writes this file anew when a setting changes.\nformat = {}\n\n", settings_format);
  for (const SettingLine& line : setting_lines())
    text += fmt::format("{:<24} # {}\n", fmt::format("{} = {}", line.key, line.write(settings)), line.comment);
  text +=
      "\n# Keys that differ from the defaults, named as on a US keyboard, such as: select_army = \"Ctrl+A\"\n[keys]\n";
  const Bindings defaults;
  for (int index = 0; index < static_cast<int>(action_count); ++index) {
    const KeyAction action = KeyAction{} + index;
    if (settings.keys[action] != defaults[action])
      text += fmt::format("{} = {}\n", action_name(action), sim::toml_string(chord_name(settings.keys[action])));
  }
  return text;
}

std::optional<std::filesystem::path> save_settings(const Settings& settings, const std::filesystem::path& file) {
  std::optional<std::filesystem::path> copy;
  if (!load_settings(file).problems.empty()) copy = keep_copy(file);
  write_file_atomically(file, settings_text(settings));
  return copy;
}

}  // namespace muster::app
