#include "app/scenes/window.hpp"

#include <thread>

#include "app/scenes/main_menu.hpp"
#include "app/scenes/match_scene.hpp"

namespace muster::app {
namespace {

void run_scene(Shell& shell, std::unique_ptr<Scene> scene, const std::filesystem::path& screenshot) {
  shell.open(std::move(scene));
  while (shell.show_frame()) continue;
  if (!screenshot.empty()) shell.photograph(screenshot);
}

}  // namespace

void run_window(Match& match, const PeerOptions& peer, const WindowOptions& options) {
  while (options.hidden && match.status().stage != Stage::ended)
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  Shell shell{options.hidden ? Presence::offscreen : Presence::on_screen, peer,
              open_log(options.hidden ? "" : peer.data_dir)};
  const AtEnd at_end = options.close_at_end || options.hidden ? AtEnd::close : AtEnd::show_results;
  run_scene(shell, std::make_unique<MatchScene>(shell, match, at_end), options.screenshot);
}

void run_menu(const PeerOptions& peer, const WindowOptions& options) {
  Shell shell{Presence::on_screen, peer, open_log(peer.data_dir)};
  run_scene(shell, std::make_unique<MainMenu>(shell), options.screenshot);
}

}  // namespace muster::app
