#include "app/scenes/window.hpp"

#include <thread>

#include "app/editor/doors.hpp"
#include "app/replay/replay_scene.hpp"
#include "app/scenes/lan_browser.hpp"
#include "app/scenes/main_menu.hpp"
#include "app/scenes/match_scene.hpp"

namespace muster::app {
namespace {

Shell open_shell(const PeerOptions& peer, const WindowOptions& options) {
  return {options.hidden ? Presence::offscreen : Presence::on_screen, peer,
          open_log(options.hidden ? "" : peer.data_dir)};
}

void run_scene(Shell& shell, std::unique_ptr<Scene> scene, const std::filesystem::path& screenshot) {
  shell.open(std::move(scene));
  while (shell.show_frame()) continue;
  if (!screenshot.empty()) shell.photograph(screenshot);
}

}  // namespace

void run_window(Match& match, const PeerOptions& peer, const WindowOptions& options) {
  while (options.hidden && match.status().stage != Stage::ended)
    std::this_thread::sleep_for(std::chrono::milliseconds{20});
  Shell shell = open_shell(peer, options);
  const AtEnd at_end = options.close_at_end || options.hidden ? AtEnd::close : AtEnd::show_results;
  run_scene(shell, std::make_unique<MatchScene>(shell, match, at_end), options.screenshot);
}

void run_viewer(std::shared_ptr<ReplayPlayer> player, const PeerOptions& peer, const WindowOptions& options) {
  Shell shell = open_shell(peer, options);
  run_scene(shell, std::make_unique<ReplayScene>(shell, std::move(player)), options.screenshot);
}

void run_editor(std::optional<editor::OpenedMap> opened, const PeerOptions& peer) {
  Shell shell = open_shell(peer, {});
  run_scene(shell, editor::editor_on(shell, opened ? std::move(*opened) : editor::new_map()), {});
}

void run_shared_editor(const std::string& address, const PeerOptions& peer) {
  Shell shell = open_shell(peer, {});
  auto browser = std::make_unique<LanBrowser>(shell);
  browser->join_address(address);
  run_scene(shell, std::move(browser), {});
}

void run_menu(const PeerOptions& peer, const WindowOptions& options) {
  Shell shell = open_shell(peer, options);
  run_scene(shell, std::make_unique<MainMenu>(shell), options.screenshot);
}

}  // namespace muster::app
