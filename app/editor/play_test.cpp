#include "app/editor/play_test.hpp"

#include <random>

#include "app/editor/files/shelf.hpp"
#include "app/files/content.hpp"
#include "app/hud/forms.hpp"
#include "app/scenes/match_scene.hpp"
#include "app/text/text.hpp"

namespace muster::app::editor {
namespace {

class PlayTest : public Scene {
 public:
  PlayTest(Shell& shell, std::unique_ptr<Match> match) : shell_(&shell), match_(shell, std::move(match)) {}

  Next show(const FrameInput& input) override {
    FrameInput passed_on = input;
    const bool returns =
        std::erase_if(passed_on.events, [](const auto& event) { return is_press_of(event, KeyAction::play_test); }) > 0;
    const Next next = match_.show(passed_on);
    const Panel panel{"play-test", anchor::top_right, {}, scaled(-170, 0), PanelKind::bare};
    const std::string key = shell_->settings().keys.label(KeyAction::play_test);
    return button(tr("editor.back_to_editor", key), Tone::chosen) || returns ? Next::leave : next;
  }

 private:
  Shell* shell_;
  MatchScene match_;
};

/// Through a file, so that what is played is what would be saved.
SetupOptions setup_on(const sim::Map& map, const std::filesystem::path& data_dir) {
  if (map.starts.size() < 2) throw sim::DataError(tr("finding.too_few_starts"));
  const std::filesystem::path file = editor_folder(data_dir) / "play_test.toml";
  save_map(map, file);
  return {.map = file.string(), .seed = std::random_device{}()};
}

}  // namespace

std::unique_ptr<Scene> play_test(Shell& shell, const sim::Map& map) {
  PeerOptions peer = shell.peer();
  peer.record = editor_folder(peer.data_dir) / "play_test.replay";
  SetupOptions setup = setup_on(map, peer.data_dir);
  setup.bots = static_cast<sim::i32>(map.starts.size()) - 1;
  setup.cheats = true;
  return std::make_unique<PlayTest>(shell, start_match(Solo{setup}, peer));
}

std::unique_ptr<Scene> host_match(Shell& shell, const sim::Map& map) {
  SetupOptions setup = setup_on(map, shell.peer().data_dir);
  setup.players = static_cast<sim::i32>(map.starts.size());
  setup.bots = 0;
  return std::make_unique<MatchScene>(shell, start_match(Host{setup}, shell.peer()));
}

}  // namespace muster::app::editor
