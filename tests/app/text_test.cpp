#include "app/text/text.hpp"

#include <gmock/gmock.h>

#include <set>

#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "app/hud/words.hpp"
#include "sim/data/map_generator.hpp"

namespace muster::app {
namespace {

using Words = std::set<std::string>;

Words placeholders_in(const std::string& text) {
  Words found;
  for (std::size_t at = text.find('{'); at != std::string::npos; at = text.find('{', at + 1))
    found.insert(text.substr(at + 1, text.find_first_of(":}", at) - at - 1));
  return found;
}

/// Quoted text in the program's code that is shaped like a key.
struct TextKeyUse {
  std::string key;
  std::string file;
  /// Known where it is the first argument of `tr`.
  std::optional<std::size_t> arguments;
};

std::size_t arguments_from(std::string_view code) {
  std::size_t commas = 0;
  bool quoted = false;
  for (int depth = 0; depth >= 0; code.remove_prefix(1)) {
    const char letter = code.front();
    quoted ^= letter == '"';
    if (quoted) continue;
    depth += static_cast<int>(letter == '(' || letter == '{') - static_cast<int>(letter == ')' || letter == '}');
    commas += depth == 0 && letter == ',' ? 1 : 0;
  }
  return commas;
}

std::vector<TextKeyUse> key_uses() {
  std::vector<TextKeyUse> uses;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(MUSTER_SOURCE_DIR "/app")) {
    if (entry.path().extension() != ".cpp" && entry.path().extension() != ".hpp") continue;
    const std::string code = read_file(entry.path());
    for (std::size_t at = code.find('"'); at != std::string::npos; at = code.find('"', at + 1)) {
      const std::size_t end = code.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_.", at + 1);
      TextKeyUse use{code.substr(at + 1, end - at - 1), entry.path().filename().string()};
      if (code[end] != '"' || !use.key.contains('.') || use.key.starts_with('.')) continue;
      if (code.substr(at - 3, 3) == "tr(" && std::isalnum(static_cast<unsigned char>(code[at - 4])) == 0 &&
          !use.key.ends_with('.'))
        use.arguments = arguments_from(std::string_view{code}.substr(end + 1));
      uses.push_back(std::move(use));
    }
  }
  return uses;
}

TEST(Text, BothLanguagesHaveTheSameKeysAndPlaceholders) {
  const StringTable& english = strings_of(Language::english);
  const StringTable& german = strings_of(Language::german);
  for (const auto& [key, text] : german) EXPECT_TRUE(english.contains(key)) << key << " is only in German";
  for (const auto& [key, text] : english) {
    ASSERT_TRUE(german.contains(key)) << key << " is only in English";
    EXPECT_EQ(placeholders_in(text), placeholders_in(german.at(key))) << key;
    EXPECT_FALSE(placeholders_in(text).contains("")) << key << ": number the placeholders, as in {0}";
  }
}

TEST(Text, NoKeyIsMissingOrUnused) {
  const StringTable& english = strings_of(Language::english);
  const Words file_endings{".toml", ".png", ".txt", ".log", ".json", ".cpp", ".hpp", ".replay", ".save"};
  StringTable unused = english;
  for (const TextKeyUse& use : key_uses()) {
    // One that ends in a dot is completed at run time; its area has a test of its own.
    std::erase_if(unused, [&](const auto& entry) {
      return entry.first == use.key || (use.key.ends_with('.') && entry.first.starts_with(use.key));
    });
    const std::string area = use.key.substr(0, use.key.find('.') + 1);
    const auto next = english.lower_bound(area);
    const bool is_key = use.arguments || (next != english.end() && next->first.starts_with(area) && use.key != area &&
                                          !file_endings.contains(use.key.substr(area.size() - 1)));
    if (!is_key) continue;
    ASSERT_TRUE(english.contains(use.key)) << use.file << " uses " << use.key;
    if (use.arguments) {
      EXPECT_EQ(*use.arguments, placeholders_in(english.at(use.key)).size()) << use.file << ": " << use.key;
    }
  }
  EXPECT_THAT(unused, testing::IsEmpty());
}

/// The keys, or the English texts, of one area.
Words in_area(std::string_view area, auto part) {
  Words found;
  for (const auto& entry : strings_of(Language::english)) {
    if (entry.first.starts_with(area)) found.insert(std::invoke(part, entry));
  }
  return found;
}

TEST(Text, CoversTheStandardRulesAndEveryAction) {
  Words wanted;
  const std::shared_ptr<const sim::Rules> rules = load_rules();
  for (const sim::EntityType& type : rules->types)
    wanted.insert({"rules." + type.name, "rules." + type.name + "_help"});
  for (const sim::Upgrade& upgrade : rules->upgrades) wanted.insert("rules." + upgrade.name);
  for (const std::string& armour : rules->armour_kinds) wanted.insert("rules." + armour + "_armour");
  EXPECT_EQ(in_area("rules.", &StringTable::value_type::first), wanted);

  Words titles;
  for (int index = 0; index < static_cast<int>(action_count); ++index) titles.insert(action_title(KeyAction{} + index));
  EXPECT_EQ(titles.size(), action_count);
  EXPECT_EQ(in_area("action.", &StringTable::value_type::first).size(),
            static_cast<std::size_t>(KeyAction::first_card_slot) + 3);
}

TEST(Text, CoversEveryShippedMapAndTheTutorial) {
  std::vector<ShippedMap> maps = shipped_maps();
  maps.push_back({"tutorial", load_map("tutorial")});
  Words wanted;
  for (const ShippedMap& shipped : maps) {
    wanted.insert({shipped.map->name, shipped.map->description});
    for (const sim::Trigger& trigger : shipped.map->triggers) {
      for (const sim::TriggerAction& action : trigger.actions) wanted.insert(action.text);
    }
  }
  wanted.erase("");
  EXPECT_EQ(in_area("map.", &StringTable::value_type::second), wanted);
  for (const std::string& text : wanted) EXPECT_FALSE(map_message(text, {}).contains('{')) << text;
}

TEST(Text, CoversGeneratedMaps) {
  set_language(Language::german);
  for (std::size_t style = 0; style < sim::map_style_names.size(); ++style) {
    const sim::Map map = sim::generate_map({42, 48, 2, static_cast<sim::MapStyle>(style)});
    const std::string key = "style." + std::string(sim::map_style_names[style]);
    EXPECT_EQ(map_name(map), tr(key) + " 42");
    EXPECT_EQ(map_description(map), tr(key + "_about"));
  }
  set_language(Language::english);
}

TEST(Text, IsTranslatedAndAStrangersTextStaysText) {
  Bindings keys;
  keys.bind(KeyAction::go_to_base, parse_chord("Ctrl+Home").value());
  set_language(Language::german);
  EXPECT_EQ(tr("hud.is_defeated", "{0}%s"), "{0}%s ist besiegt");
  EXPECT_EQ(map_message("{go_to_base} {} {0} %n", keys), "Strg+Pos1 {} {0} %n");
  EXPECT_EQ(map_message("Found a crate with 100 ore.", keys), "Eine Kiste mit 100 Erz gefunden.");
  EXPECT_EQ(display_name("tank"), "Panzer");
  EXPECT_EQ(display_name("hover_tank"), "Hover tank");
  EXPECT_EQ(count_text(1'002'003), "1.002.003");
  set_language(Language::english);
}

}  // namespace
}  // namespace muster::app
