#include <SDL.h>
#include <gtest/gtest.h>
#include <imgui_internal.h>

#include "app/files/files.hpp"
#include "app/scenes/main_menu.hpp"
#include "app/scenes/match_scene.hpp"
#include "app/scenes/window.hpp"
#include "sim/record/checksum.hpp"
#include "tests/app/process.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::app {
namespace {

/// Runs a tick whenever it is told to, on the caller's thread.
class SteppedMatch : public Match {
 public:
  explicit SteppedMatch(const sim::SandboxPlan& plan) : sandbox(plan) { step(); }

  void step() {
    sandbox.step(std::exchange(commands_, {}));
    events_.insert(events_.end(), sandbox.events().begin(), sandbox.events().end());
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

void inject_key(SDL_Scancode key) {
  for (const auto& [type, state] : {std::pair<Uint32, Uint8>{SDL_KEYDOWN, SDL_PRESSED}, {SDL_KEYUP, SDL_RELEASED}}) {
    SDL_Event event{.key = {.type = type, .state = state, .keysym = {.scancode = key}}};
    SDL_PushEvent(&event);
  }
}

void inject_click(Uint8 button, Sint32 x, Sint32 y) {
  for (const auto& [type, state] :
       {std::pair<Uint32, Uint8>{SDL_MOUSEBUTTONDOWN, SDL_PRESSED}, {SDL_MOUSEBUTTONUP, SDL_RELEASED}}) {
    SDL_Event event{.button = {.type = type, .button = button, .state = state, .clicks = 1, .x = x, .y = y}};
    SDL_PushEvent(&event);
  }
}

/// Returns the ids of the panels in the last frame.
std::string show_frames(Shell& shell, int frames) {
  std::string text;
  for (int frame = 0; frame < frames; ++frame) {
    EXPECT_TRUE(shell.show_frame());
    text.clear();
    for (const ImGuiWindow* window : ImGui::GetCurrentContext()->Windows) {
      if (window->Active) text += std::string{window->Name} + '\n';
    }
  }
  return text;
}

TEST(Window, PlaysFromTheLobbyToTheEndScreen) {
  const std::string awkward_name = "%s%n##Żółć Юлия";
  sim::SandboxPlan plan;
  plan.setup.seats[1].name = awkward_name;
  SteppedMatch match{plan};
  match.state = {.stage = Stage::lobby, .message = awkward_name, .local_seat = 0, .peers = {{.name = awkward_name}}};
  Shell shell{Presence::offscreen, {}};
  shell.open(std::make_unique<MatchScene>(shell, match, AtEnd::show_results));
  const auto shows = [&](std::string_view panel) { return show_frames(shell, 2).contains(panel); };
  EXPECT_TRUE(shows("connecting"));

  match.state.stage = Stage::running;
  EXPECT_FALSE(shows("card"));
  inject_key(SDL_SCANCODE_TAB);
  inject_click(SDL_BUTTON_RIGHT, 900, 300);
  inject_key(SDL_SCANCODE_F1);
  EXPECT_TRUE(shows("card"));
  EXPECT_TRUE(shows("Debug"));
  EXPECT_EQ(sim::checksum(*match.frame().world), sim::checksum(match.sandbox.world()));
  match.step();
  EXPECT_EQ(match.sandbox.first("scout").order, sim::OrderKind::move);

  inject_key(SDL_SCANCODE_ESCAPE);
  EXPECT_TRUE(shows("match menu"));
  match.issue({sim::Surrender{}});
  for (int tick = 0; tick < 2 * sim::ticks_per_second && !match.sandbox.world().over(); ++tick) match.step();
  EXPECT_TRUE(shows("results"));
}

TEST(Window, PhotographsTheLastFrameOnTheSeatsBase) {
  const test::TempFolder folder;
  SteppedMatch match{{}};
  match.leave();
  run_window(match, {}, {.screenshot = folder / "last.png", .hidden = true});
  const render::Image image = render::decode_png(read_file(folder / "last.png"));
  EXPECT_EQ(image.size, render::PixelSize(1280, 720));
  EXPECT_GT(std::ranges::count(image.pixels, render::seat_colour(*match.sandbox.world().setup, 0)), 500);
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
