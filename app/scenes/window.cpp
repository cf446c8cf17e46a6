#include "app/scenes/window.hpp"

#include <thread>

#include "app/scenes/main_menu.hpp"

namespace muster::app {
namespace {

void run_scene(Display& display, Scene& scene, const std::filesystem::path& screenshot) {
  for (Next next = Next::stay; next == Next::stay && !display.closing(); display.end_frame()) {
    next = scene.show(display.begin_frame());
  }
  if (screenshot.empty()) return;
  // A panel takes a frame to find its size, and another to find its place.
  for (const std::filesystem::path& file : {std::filesystem::path{}, screenshot}) {
    FrameInput input = display.begin_frame();
    input.photographed = true;
    scene.show(input);
    display.end_frame(file);
  }
}

}  // namespace

void run_window(Match& match, const WindowOptions& options) {
  while (options.hidden && match.status().stage != Stage::ended)
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  Display display{options.hidden ? Presence::offscreen : Presence::on_screen};
  MatchScene scene{display, match, options.close_at_end || options.hidden ? AtEnd::close : AtEnd::show_results};
  run_scene(display, scene, options.screenshot);
}

void run_menu(const PeerOptions& peer, const WindowOptions& options) {
  Display display{Presence::on_screen};
  MainMenu menu{display, peer};
  run_scene(display, menu, options.screenshot);
}

}  // namespace muster::app
