#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/files/files.hpp"
#include "app/hud/map_picture.hpp"
#include "app/scenes/battlefield.hpp"
#include "app/scenes/main_menu.hpp"
#include "app/scenes/window.hpp"
#include "app/settings/settings_file.hpp"
#include "sim/record/checksum.hpp"
#include "tests/app/process.hpp"
#include "tests/app/window_driver.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::app {
namespace {

/// Runs a tick whenever it is told to, on the caller's thread.
class SteppedMatch : public Match {
 public:
  explicit SteppedMatch(const sim::SandboxPlan& plan) : sandbox(plan) { step(); }

  void step() {
    sandbox.step(std::exchange(commands_, {}));
    events_.append_range(sandbox.events());
    frame_ = {std::make_shared<const sim::World>(sandbox.world()), Clock::now(), std::chrono::milliseconds{33}};
    if (sandbox.world().over()) state.stage = Stage::ended;
  }

  Frame frame() override { return state.stage == Stage::lobby ? Frame{} : frame_; }
  void take_events(std::vector<sim::Event>& events) override { events = std::exchange(events_, {}); }
  Status status() override { return state; }
  Diagnostics diagnostics() override { return {{{1, 2}}, {{"movement", 0.5F}}}; }
  void issue(std::vector<sim::Command> commands) override {
    std::ranges::move(commands, std::back_inserter(commands_));
  }
  void leave() override { state.stage = Stage::ended; }
  Summary finish() override { return {}; }

  sim::Sandbox sandbox;
  Status state{.stage = Stage::running, .local_seat = 0};

 private:
  Frame frame_;
  std::vector<sim::Command> commands_;
  std::vector<sim::Event> events_;
};

/// Seat 0 is blue, and the ground is not.
int blue_pixels_round(const render::Image& image, glm::ivec2 centre) {
  int count = 0;
  sim::TileRect::square({centre.x, centre.y}, 1).grown(90).for_each([&](sim::Tile pixel) {
    count += image.at(pixel.x, pixel.y).b > image.at(pixel.x, pixel.y).r + 80 ? 1 : 0;
  });
  return count;
}

/// Shows a test what the battlefield's panels see.
class HudProbe : public HudPart {
 public:
  void show(const HudContext& hud) override {
    viewport = hud.camera.viewport();
    selected.assign_range(hud.controller.selection().ids());
  }

  render::Viewport viewport;
  std::vector<sim::EntityId> selected;
};

/// A battlefield over a match that moves only when told to.
struct SandboxWindow : test::WindowDriver {
  explicit SandboxWindow(const sim::SandboxPlan& plan = {}) : match(plan) {
    auto battlefield = std::make_unique<Battlefield>(shell, match, match.frame(), AtEnd::show_results);
    auto part = std::make_unique<HudProbe>();
    probe = part.get();
    battlefield->add(std::move(part));
    shell.open(std::move(battlefield));
    show_frames();
  }
  Point on_screen(std::string_view type, sim::Seat seat = 0) const {
    return probe->viewport.to_screen(render::to_point(match.sandbox.first(type, seat).position));
  }
  void run_line(const std::string& line) {
    type(line);
    press(SDL_SCANCODE_RETURN);
    match.step();
  }

  SteppedMatch match;
  HudProbe* probe = nullptr;
};

TEST(Window, PlaysFromTheMenuThroughBuildingABaseToVictory) {
  const test::TempFolder folder;
  test::WindowDriver player{{.speed = 64, .data_dir = folder / "data", .network_interface = "lo"}};
  player.shell.open(std::make_unique<MainMenu>(player.shell));
  // Each goal of the tutorial is reached by doing what it says. The alert key brings its area to the middle.
  const auto follow = [&](const std::string& goal) {
    const std::string text = map_message(tr("map.tutorial_" + goal), {});
    ASSERT_TRUE(player.waits_for([&] { return player.has_logged(text); })) << text;
    player.press(SDL_SCANCODE_SPACE);
  };
  const Point middle = player.size() / 2.0F;
  const auto build = [&](const std::string& goal, SDL_Scancode key) {
    follow(goal);
    player.press(SDL_SCANCODE_BACKSPACE);
    player.drag(middle + Point{-20, 190}, middle - Point{330, 230});
    for (const SDL_Scancode next : {SDL_SCANCODE_B, key, SDL_SCANCODE_SPACE}) player.press(next);
    player.click(middle);
  };

  player.click("main menu", tr("menu.tutorial"));
  ASSERT_NO_FATAL_FAILURE(follow("scout"));
  player.press(SDL_SCANCODE_TAB);
  player.click(middle, SDL_BUTTON_RIGHT);
  ASSERT_NO_FATAL_FAILURE(follow("workers"));
  player.click(middle);
  player.press(SDL_SCANCODE_Q);
  player.press(SDL_SCANCODE_Q);
  ASSERT_NO_FATAL_FAILURE(build("generator", SDL_SCANCODE_E));
  ASSERT_NO_FATAL_FAILURE(build("factory", SDL_SCANCODE_R));
  ASSERT_NO_FATAL_FAILURE(follow("tanks"));
  player.click(middle);
  player.press(SDL_SCANCODE_E, KMOD_LSHIFT);
  for (const char* goal : {"outpost", "base"}) {
    ASSERT_NO_FATAL_FAILURE(follow(goal));
    // By now the last alert may be a fight, so the way to the goal is its button.
    for (const SDL_Scancode key : {SDL_SCANCODE_TAB, SDL_SCANCODE_BACKSPACE}) player.press(key);
    player.click("goal", tr("hud.show_goal"));
    player.press(SDL_SCANCODE_A);
    player.click(middle);
  }

  ASSERT_TRUE(player.waits_for([&] { return player.shows("results"); }));
  EXPECT_TRUE(player.has_logged(tr("hud.finished", display_name("factory"))));
  EXPECT_FALSE(player.has_logged(tr("hud.you_are_defeated")));
  player.click("results", tr("results.kills"));
  EXPECT_GT(std::ranges::count(player.photograph().pixels, theme::accent), 1000) << "the word Victory";
  player.click("results", tr("results.leave"));
  EXPECT_TRUE(player.waits_for([&] { return player.shows("main menu"); }));
}

TEST(Window, OneClickStartsASkirmishOrAHugeBattleAndTheMenuComesBack) {
  test::WindowDriver player;
  player.shell.open(std::make_unique<MainMenu>(player.shell));
  for (const std::string& entry : {tr("menu.skirmish"), tr("menu.battle")}) {
    player.click("main menu", entry);
    ASSERT_TRUE(player.waits_for([&] { return player.shows("minimap"); }));
    player.press(SDL_SCANCODE_ESCAPE);
    player.click("match menu", tr("hud.leave"));
    player.click("confirm", tr("hud.leave"));
    ASSERT_TRUE(player.waits_for([&] { return player.shows("main menu"); }));
  }
}

TEST(Window, NoDrawingOrInterfaceCallChangesTheChecksum) {
  sim::SandboxPlan plan;
  plan.setup.seats[1].name = "%s%n{0}##Żółć Юλία 玩家";
  plan.map.objects = {{"tank", {22, 16}, 0}, {"tank", {27, 16}, 1}, {"ore", {8, 16}}};
  SandboxWindow window{plan};
  sim::Sandbox unwatched{plan};
  unwatched.step();
  const auto expect_no_change = [&] {
    EXPECT_EQ(sim::checksum(*window.match.frame().world), sim::checksum(unwatched.world()));
    window.match.step();
    unwatched.step();
  };
  window.shell.settings().language = Language::german;
  window.click(window.on_screen("headquarters"));

  for (KeyAction action{}; action < KeyAction::tool_brush; action = action + 1) {
    window.press(static_cast<SDL_Scancode>(Bindings{}[action].scancode));
    expect_no_change();
  }
  for (const auto& [key, panel] : {std::pair{SDL_SCANCODE_F1, "overlay"},
                                   {SDL_SCANCODE_F2, "keys"},
                                   {SDL_SCANCODE_F4, "console"},
                                   {SDL_SCANCODE_F10, "match menu"}}) {
    window.press(key);
    EXPECT_TRUE(window.shows(panel)) << panel;
    expect_no_change();
    window.press(key);
    EXPECT_FALSE(window.shows(panel)) << panel;
  }
  window.photograph();
  expect_no_change();
  for (const ImWchar letter : {u'Ż', u'Ю', u'λ', u'玩'})
    EXPECT_NE(font_of(Font::body)->FindGlyphNoFallback(letter), nullptr);
}

TEST(Window, ClicksAndEdgesHoldAtAnyScalingAndScrollingStopsWithTheFocus) {
  sim::SandboxPlan plan;
  plan.map.starts[0] = {48, 48};
  plan.map.objects = {{"tank", {57, 44}, 0}};
  SandboxWindow window{plan};
  // The system scales, which makes points larger than pixels; or the player does, in a larger window.
  for (const auto& [density, percent] :
       {std::pair{1.0F, 100}, {1.25F, 100}, {1.5F, 100}, {2.0F, 100}, {1.0F, 150}, {1.0F, 200}}) {
    SCOPED_TRACE(testing::Message() << density << " pixels a point, interface at " << percent << "%");
    window.shell.settings().scale_percent = percent;
    window.resize(Point{1280, 720} * static_cast<float>(percent) / 100.0F, density);
    window.press(SDL_SCANCODE_BACKSPACE);
    EXPECT_EQ(scaled(100), percent);
    EXPECT_EQ(font_of(Font::title)->FontSize, std::round(font_size(Font::title) * density));
    window.click(window.on_screen("tank"));
    EXPECT_EQ(window.probe->selected, std::vector{window.match.sandbox.first("tank").id});

    const Rect minimap = window.area_of("minimap", "map");
    window.click(minimap.lerp({0.25F, 0.75F}), SDL_BUTTON_RIGHT);
    window.match.step();
    const Point goal = render::to_point(window.match.sandbox.view().tasks(window.probe->selected.at(0)).at(0).goal);
    EXPECT_LT(glm::distance(goal, Point{24, 72}), 1.5F);

    const auto scrolled = [&] {
      const Point before = window.probe->viewport.centre;
      window.show_frames(1);
      return glm::sign(window.probe->viewport.centre - before);
    };
    for (const Point direction : {Point{-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
      window.point_at((window.size() - 1.0F) * (direction + 1.0F) / 2.0F);
      EXPECT_EQ(scrolled(), direction);
    }
    window.tell(SDL_WINDOWEVENT_FOCUS_LOST);
    EXPECT_EQ(scrolled(), Point{});
    window.point_at(window.size() / 2.0F);
    window.tell(SDL_WINDOWEVENT_FOCUS_GAINED);
  }
}

TEST(Window, ADenseScreenDrawsABuildingWhereAClickFindsIt) {
  SandboxWindow window;
  window.resize({640, 360}, 2);
  window.press(SDL_SCANCODE_BACKSPACE);
  const Point base = window.on_screen("headquarters") * 2.0F;
  const render::Image image = window.photograph();
  EXPECT_GT(blue_pixels_round(image, base), 300);
  EXPECT_EQ(blue_pixels_round(image, base / 2.0F), 0);
}

TEST(Window, AMatchThatIsResumedShowsTheGoalThatItHadReached) {
  sim::SandboxPlan plan;
  const auto goal = [](const char* text) {
    return std::vector<sim::TriggerAction>{{.kind = sim::ActionKind::goal, .text = text, .area = {1, 1, 2, 2}}};
  };
  plan.map.triggers = {{.actions = goal("first"), .name = "a"},
                       {.at = 5, .actions = goal("second"), .name = "b", .after = "a"},
                       {.at = 100, .actions = goal("third"), .name = "c", .after = "b"},
                       {.actions = goal("fourth"), .after = "c"}};
  SandboxWindow window{plan};
  EXPECT_TRUE(window.shows("goal"));
  for (int tick = 0; tick < 10; ++tick) window.match.step();
  Notices notices{window.shell};
  notices.recall_goal(window.match.sandbox.world(), 0);
  EXPECT_EQ(notices.goal().value().text, "second");
}

TEST(Window, AMessageFromAnotherMapsTriggerIsIgnored) {
  test::WindowDriver window;
  Notices notices{window.shell};
  const sim::Event message{.kind = sim::EventKind::message, .seat = 0, .seen_by = 1, .value = 3 * 256};
  notices.observe(sim::Sandbox{{}}.view(), {&message, 1}, {});
  EXPECT_TRUE(notices.shown().empty());
}

TEST(Window, ALargeSelectionHasATileForEachType) {
  sim::SandboxPlan plan;
  // The heavy is the last of the eight types of unit.
  for (int x = 8; const char* type : {"brawler", "tank", "artillery", "anti_air", "gunship", "heavy"}) {
    for (const int y : {22, 24, 26}) plan.map.objects.push_back({type, {x, y}, 0});
    x += 3;
  }
  SandboxWindow window{plan};
  window.drag({20, 70}, window.size() - Point{20, 20});
  ASSERT_EQ(window.probe->selected.size(), 27U);
  const ImGuiWindow& panel = *ImGui::FindWindowByName("selection");
  window.click(from_im(panel.Pos) + Point{10 + 7 * 46 + 20, 55});
  EXPECT_EQ(window.probe->selected.size(), 3U);
  EXPECT_EQ(window.probe->selected.front(), window.match.sandbox.first("heavy").id);
}

TEST(Window, TextThatHasScrolledAwayDoesNotRemakeTheFontsEachFrame) {
  SandboxWindow window;
  for (ImWchar letter = 0x4e00; letter < 0x4e00 + 1500;) {
    std::string line;
    for (std::array<char, 5> bytes{}; line.size() < 45;) line += ImTextCharToUtf8(bytes.data(), letter++);
    window.shell.log().info(line);
  }
  window.press(SDL_SCANCODE_F4);
  window.show_frames(4);
  EXPECT_FALSE(apply_theme({}));
  EXPECT_NE(font_of(Font::body)->FindGlyphNoFallback(0x4e00 + 1499), nullptr);
}

TEST(MapPicture, PaintsTheLargestMapFromAMiniatureAndASmallOneAsItIs) {
  const sim::Map small = sim::SandboxPlan{}.map;
  EXPECT_EQ(miniature_of(small).terrain, small.terrain);

  sim::Map large{.width = sim::max_map_side, .height = 100};
  large.bounds().for_each(
      [&](sim::Tile tile) { large.terrain.push_back(tile.x < 900 ? sim::Terrain::grass : sim::Terrain::water); });
  large.triggers = {{.actions = {{.kind = sim::ActionKind::damage, .area = {30, 30, 31, 60}}}}};
  const sim::Map miniature = miniature_of(large);
  EXPECT_EQ(miniature.bounds(), (sim::TileRect{0, 0, 342, 34}));
  EXPECT_EQ(miniature.at({299, 33}), sim::Terrain::grass);
  EXPECT_EQ(miniature.at({300, 33}), sim::Terrain::water);
  EXPECT_EQ(miniature.triggers[0].actions[0].area, (sim::TileRect{10, 10, 11, 20}));
}

TEST(Window, TheConsoleKeepsHistoryAndCheatsOnlyWhereTheMatchAllows) {
  for (const bool allowed : {false, true}) {
    sim::SandboxPlan plan;
    plan.setup.cheats = allowed;
    SandboxWindow window{plan};
    window.click(window.on_screen("headquarters"));
    window.point_at(window.on_screen("headquarters") + Point{200, 100});
    window.press(SDL_SCANCODE_F4);
    window.run_line("ore 100");
    window.press(SDL_SCANCODE_UP);
    window.run_line("0");
    window.type("spa");
    window.press(SDL_SCANCODE_TAB);
    window.run_line("Anti-Air 3");
    window.press(SDL_SCANCODE_Q);
    window.run_line("ore lots");
    EXPECT_EQ(window.match.sandbox.view().economy(0).ore, allowed ? 1400 : 300);
    EXPECT_EQ(window.match.sandbox.all("anti_air").size(), allowed ? 3U : 0U);
    EXPECT_NE(window.has_logged(tr("console.no_cheats")), allowed);
    EXPECT_TRUE(window.has_logged("lots is not a whole number"));
    window.press(SDL_SCANCODE_ESCAPE);
    EXPECT_FALSE(window.shows("console") || window.shows("match menu"));
  }
}

TEST(Window, SettingsAreChangedReboundAndKeptAndABadFileIsReportedAndNotLost) {
  const test::TempFolder folder;
  const std::filesystem::path data = folder / "Żółć Юлия 玩家";
  const std::string typed = "volume = 20\nfullscreen = maybe\n";
  write_file_atomically(settings_path(data), typed);
  test::WindowDriver player{{.data_dir = data}};
  player.shell.open(std::make_unique<MainMenu>(player.shell));
  EXPECT_TRUE(player.has_logged("settings.toml:2"));
  player.click("problems", tr("common.back"));
  EXPECT_EQ(read_file(settings_path(data)), typed);

  player.click("main menu", tr("settings.title"));
  player.click("settings", "##name");
  player.type("Юлия 玩家");
  player.click("settings", "##scale");
  player.click(player.area_of("settings", "##scale").lerp({0.5F, 1}) + Point{0, 62});
  player.click("settings", "Deutsch");
  player.click("settings", "Tasten");
  // The first key of the list, at its right end.
  const Rect tab = player.area_of("settings", "Tasten");
  player.click(tab.max + scaled(-100, 65));
  player.press(SDL_SCANCODE_F2);
  EXPECT_FALSE(player.shows("keys"));
  player.press(SDL_SCANCODE_ESCAPE);
  EXPECT_FALSE(player.shows("settings"));

  Settings wanted{.player_name = "Юлия 玩家", .language = Language::german, .scale_percent = 75};
  wanted.keys.bind(KeyAction::pan_left, {SDL_SCANCODE_F2});
  EXPECT_EQ(settings_text(load_settings(settings_path(data)).settings), settings_text(wanted));
  EXPECT_EQ(read_file(data / "settings.toml.old1"), typed);
}

TEST(Window, PhotographsTheLastFrameOnTheSeatsBase) {
  const test::TempFolder folder;
  SteppedMatch match{{}};
  match.leave();
  run_window(match, {}, {.screenshot = folder / "last.png", .hidden = true});
  const render::Image image = render::decode_png(read_file(folder / "last.png"));
  EXPECT_EQ(image.size, render::PixelSize(1280, 720));
  EXPECT_GT(blue_pixels_round(image, {640, 340}), 300);
}

TEST(Window, SaysWhatToDoWithoutADisplayOrOpenGl) {
  const auto failure_with = [](const char* variable, const char* value, Presence presence) {
    // In a child process, since drivers read their variables once.
    setenv(variable, value, 1);
    try {
      const GlWindow window{presence};
    } catch (const std::runtime_error& error) {
      std::fputs(error.what(), stderr);
    }
    std::_Exit(0);
  };
  GTEST_FLAG_SET(death_test_style, "threadsafe");
  EXPECT_EXIT(failure_with("SDL_VIDEODRIVER", "none", Presence::on_screen), testing::ExitedWithCode(0),
              "set DISPLAY; --headless");
  EXPECT_EXIT(failure_with("MESA_GL_VERSION_OVERRIDE", "2.1", Presence::offscreen), testing::ExitedWithCode(0),
              "OpenGL 3.3.*driver");
}

}  // namespace
}  // namespace muster::app
