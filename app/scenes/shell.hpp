#pragma once

#include <memory>
#include <vector>

#include "app/audio/speaker.hpp"
#include "app/log/log.hpp"
#include "app/match/options.hpp"
#include "app/scenes/display.hpp"
#include "app/scenes/scene.hpp"
#include "app/settings/settings_dialog.hpp"

namespace muster::app {

class Backdrop;

/// A stack of scenes in a window, and what they share.
class Shell {
 public:
  /// `peer` holds what the command line said. With no data folder in it, settings are neither read nor kept.
  Shell(Presence presence, PeerOptions peer, std::unique_ptr<Log> log = std::make_unique<Log>());
  Shell(const Shell&) = delete;
  ~Shell();

  const Display& display() const { return display_; }
  Speaker& speaker() { return *speaker_; }
  Log& log() { return *log_; }
  /// A change takes effect, and is saved, by itself.
  Settings& settings() { return settings_; }
  const Settings& settings() const { return settings_; }
  /// For a match that a scene starts: the data folder, the network interface and the player's name.
  PeerOptions peer() const;

  /// From the next frame, `scene` is shown instead of the caller, which comes back when `scene` leaves. A caller that
  /// leaves in the same frame is replaced.
  void open(std::unique_ptr<Scene> scene) { opened_.push_back(std::move(scene)); }
  /// Closes the window after this frame.
  void quit() { quits_ = true; }
  /// The next frame has the key of `action`, for a widget that stands for it.
  void press(KeyAction action) { pressed_ = action; }
  /// Draws what lies behind the menus. A scene with no world of its own calls it each frame.
  void draw_backdrop(const FrameInput& input);
  /// For this frame.
  void show_cursor(Cursor cursor) { display_.show_cursor(cursor); }

  // Dialogs that lie over any scene, which gets no keys meanwhile.
  void show_settings() { settings_dialog_.emplace(); }
  void show_keys() { shows_keys_ = true; }
  /// Also logs it.
  void report_problem(const std::string& problem);
  bool shows_dialog() const { return settings_dialog_ || shows_keys_ || !problems_.empty(); }

  /// Shows one frame of the top scene. False once there is none, or the player has closed the window.
  bool show_frame();
  /// Writes a complete frame of the last scene shown, as a PNG.
  void photograph(const std::filesystem::path& file);

 private:
  void answer_closing();
  void show_dialogs(FrameInput& input);
  void show_problems();
  void save_changed_settings();

  PeerOptions peer_;
  std::unique_ptr<Log> log_;
  Settings settings_;
  Settings saved_settings_;
  Display display_;
  std::unique_ptr<Speaker> speaker_;

  std::optional<SettingsDialog> settings_dialog_;
  bool shows_keys_ = false;
  std::vector<std::string> problems_;
  std::unique_ptr<Backdrop> backdrop_;
  bool backdrop_drawn_ = false;
  std::optional<KeyAction> pressed_;
  bool quits_ = false;

  std::vector<std::unique_ptr<Scene>> scenes_;
  std::vector<std::unique_ptr<Scene>> opened_;
};

}  // namespace muster::app
