#pragma once

#include <memory>
#include <vector>

#include "app/audio/speaker.hpp"
#include "app/match/options.hpp"
#include "app/scenes/display.hpp"
#include "app/scenes/scene.hpp"
#include "app/settings/settings.hpp"

namespace muster::app {

/// A stack of scenes in a window, and what they share.
class Shell {
 public:
  /// `peer` holds what the command line said.
  Shell(Presence presence, PeerOptions peer);

  const Display& display() const { return display_; }
  Speaker& speaker() { return *speaker_; }
  /// A change takes effect, and is saved, by itself.
  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  /// For a match that a scene starts: the data folder, the network interface and the player's name.
  PeerOptions peer() const;

  /// From the next frame, `scene` is shown instead of the caller, which comes back when `scene` leaves. A caller that
  /// leaves in the same frame is replaced.
  void open(std::unique_ptr<Scene> scene) { opened_.push_back(std::move(scene)); }
  /// Draws what lies behind the menus. A scene with no world of its own calls it each frame.
  void draw_backdrop(const FrameInput& input);

  /// Shows one frame of the top scene. False once there is none, or the player has closed the window.
  bool show_frame();
  /// Writes a complete frame of the last scene shown, as a PNG.
  void photograph(const std::filesystem::path& file);

 private:
  PeerOptions peer_;
  Settings settings_;
  Display display_;
  std::unique_ptr<Speaker> speaker_;
  std::vector<std::unique_ptr<Scene>> scenes_;
  std::vector<std::unique_ptr<Scene>> opened_;
};

}  // namespace muster::app
