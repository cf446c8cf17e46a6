#include <SDL.h>
#include <gmock/gmock.h>

#include <csignal>

#include "app/files/files.hpp"
#include "app/settings/settings_file.hpp"
#include "tests/app/process.hpp"

namespace muster::app {
namespace {

using testing::HasSubstr;

class SettingsFile : public testing::Test {
 protected:
  LoadedSettings load(const std::string& text) const {
    write_file_atomically(file, text);
    return load_settings(file);
  }

  test::TempFolder folder;
  std::filesystem::path file = folder / "settings.toml";
};

TEST_F(SettingsFile, KeepsEverySettingAndAnyKey) {
  EXPECT_EQ(load_settings(file).settings, Settings{});
  Settings settings{"\"Żółć\" \\ 玩家", Language::german, 5, true, 175, false, 250, false};
  settings.keys.bind(KeyAction::select_army, {SDL_SCANCODE_Q});
  settings.keys.bind(KeyAction::chat, {SDL_SCANCODE_KP_PLUS, {true, true, true}});
  settings.keys.bind(KeyAction::team_chat, Bindings{}[KeyAction::chat]);
  EXPECT_EQ(save_settings(settings, file), std::nullopt);
  EXPECT_EQ(load_settings(file).settings, settings);
  EXPECT_THAT(load_settings(file).problems, testing::IsEmpty());

  for (int scancode = SDL_SCANCODE_A; scancode <= SDL_SCANCODE_APPLICATION; ++scancode)
    EXPECT_EQ(parse_chord(chord_name({scancode})), Chord{scancode}) << scancode;
}

TEST_F(SettingsFile, ForgivesHowPeopleType) {
  const LoadedSettings loaded = load(
      "\xEF\xBB\xBF# Mine\r\nName = 1234\r\nLanguage = 'de_DE.UTF-8'\r\nVOLUME = \"35 %\"\r\nfull-screen = \"Yes\"\r\n"
      "scale = 150.0\r\n\r\n[Keys]\r\nselect-army = \"shift + ctrl + a\"\r\ngroup_1 = 2\r\nping = \"None\"\r\n"
      "ZoomIn = \"page down\"\r\nedge_scrolling = 0\r\n");
  EXPECT_THAT(loaded.problems, testing::IsEmpty());
  Settings wanted{"1234", Language::german, 35, true, 150, false};
  wanted.keys.bind(KeyAction::select_army, {SDL_SCANCODE_A, {.shift = true, .control = true}});
  wanted.keys.bind(group_action(0), {SDL_SCANCODE_2});
  wanted.keys.bind(KeyAction::ping, {});
  wanted.keys.bind(KeyAction::zoom_in, {SDL_SCANCODE_PAGEDOWN});
  EXPECT_EQ(settings_text(loaded.settings), settings_text(wanted));
}

TEST_F(SettingsFile, ABadLineIsNamedAndCostsOnlyItself) {
  for (const auto& [line, cause] : {std::pair{"volume = 0.7", "whole percentage from 0 to 100"},
                                    {"volume = 101", "whole percentage"},
                                    {"volume = [1]", "single value"},
                                    {"language = \"Klingon\"", "en and de"},
                                    {"fullscreen = \"maybe\"", "true or false"},
                                    {"volum = 3", "no setting or action called"},
                                    {"keys.chat = \"Ctrl+\"", "is not a key"},
                                    {R"(keys = { chat = "K", ping = "k" })", "also the key of chat"},
                                    {"keys.scroll_speed = 200", "set twice"},
                                    {"format = 2", "newer Muster"}}) {
    const LoadedSettings loaded = load(std::string{line} + "\nscroll_speed = 200\n");
    EXPECT_THAT(loaded.problems, testing::ElementsAre(testing::AllOf(HasSubstr("settings.toml:"), HasSubstr(cause))));
    EXPECT_EQ(loaded.settings.scroll_speed_percent, 200) << line;
  }
}

TEST_F(SettingsFile, EachBadFileIsKeptWhenANewOneIsWritten) {
  std::vector<std::filesystem::path> copies;
  for (const std::string text : {"volume = ", "format = 2\nhologram = true\n"}) {
    EXPECT_FALSE(load(text).problems.empty());
    copies.push_back(save_settings({}, file).value());
  }
  EXPECT_EQ(read_file(copies[0]), "volume = ");
  EXPECT_THAT(read_file(copies[1]), HasSubstr("hologram"));
  EXPECT_EQ(save_settings({}, file), std::nullopt);
}

TEST(Bindings, AChordComesBeforeItsBareKeyAndNoTwoActionsShareOne) {
  Bindings keys;
  for (int index = 0; index < static_cast<int>(action_count); ++index) {
    const KeyAction action = KeyAction{} + index;
    for (const KeyScope scope : {KeyScope::game, KeyScope::editor})
      EXPECT_EQ(keys.find(keys[action], scope) == action, works_in(scope, action));
  }
  EXPECT_EQ(keys.find({SDL_SCANCODE_1, {.control = true}}), group_action(0));
  EXPECT_EQ(keys.find({SDL_SCANCODE_TAB, {.alt = true}}), std::nullopt);
  EXPECT_EQ(keys.bind(KeyAction::ping, {SDL_SCANCODE_TAB}), KeyAction::select_army);
  EXPECT_EQ(keys.label(KeyAction::select_army), "");
  EXPECT_EQ(keys.find({}), std::nullopt);
}

/// Presses a key of the real keyboard, by its X key code, and returns what it means.
std::optional<KeyAction> action_of_key_code(const char* code) {
  EXPECT_EQ(test::Process("xdotool", {"mousemove", "50", "50", "key", code}).wait(), 0);
  SDL_Event event{};
  EXPECT_TRUE(test::eventually([&] {
    while (SDL_PollEvent(&event) != 0 && event.type != SDL_KEYDOWN) continue;
    return event.type == SDL_KEYDOWN;
  }));
  return Bindings{}.find({event.key.keysym.scancode});
}

TEST(Bindings, WorkAndAreLabelledRightlyOnAzertyQwertzAndRussianLayouts) {
  const test::Process server{"Xvfb", {"-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "100x100x24"}};
  ASSERT_TRUE(test::eventually([&] { return server.out().ends_with('\n'); })) << server.err();
  setenv("DISPLAY", (":" + std::to_string(std::stoi(server.out()))).c_str(), 1);
  for (const auto& [layout, labels] : {std::pair{"us", "QWAZ1"}, {"fr", "AZQW1"}, {"de", "QWAY1"}, {"ru", "ЙЦФЯ1"}}) {
    SCOPED_TRACE(layout);
    ASSERT_EQ(test::Process("setxkbmap", {layout}).wait(), 0);
    SDL_SetHintWithPriority(SDL_HINT_VIDEODRIVER, "x11", SDL_HINT_OVERRIDE);
    ASSERT_EQ(SDL_Init(SDL_INIT_VIDEO), 0) << SDL_GetError();
    SDL_CreateWindow("", 0, 0, 100, 100, 0);
    SDL_StopTextInput();
    std::string shown;
    for (const auto& [code, action] : {std::pair{"24", card_action(0)},
                                       {"25", card_action(1)},
                                       {"38", card_action(5)},
                                       {"52", card_action(10)},
                                       {"10", group_action(0)}}) {
      EXPECT_EQ(action_of_key_code(code), action);
      shown += Bindings{}.label(action);
    }
    EXPECT_EQ(shown, labels);
    SDL_Quit();
  }
  server.signal(SIGTERM);
}

}  // namespace
}  // namespace muster::app
