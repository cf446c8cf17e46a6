#pragma once

#include <filesystem>

#include "app/scenes/cursors.hpp"
#include "app/scenes/event_pump.hpp"
#include "app/scenes/gl_window.hpp"
#include "app/settings/settings.hpp"
#include "render/sprite_pass.hpp"

namespace muster::app {

/// The window, with the interface's toolkit and the art that all scenes share.
class Display {
 public:
  explicit Display(Presence presence);
  Display(const Display&) = delete;
  ~Display();

  const GlWindow& window() const { return window_; }
  const render::SpritePass& sprites() const { return sprites_; }
  /// Whether the player has asked to close it since the last call.
  bool take_closing() { return pump_.take_closing(); }

  /// Widgets may be made from here until `end_frame`.
  FrameInput begin_frame(const Settings& settings, KeyUse use = KeyUse::game);
  /// For this frame.
  void show_cursor(Cursor cursor) { cursor_ = cursor; }
  Cursor cursor() const { return cursor_; }
  /// Draws the widgets over what the scene drew and shows the frame, after writing it to `screenshot` if that is set.
  void end_frame(const std::filesystem::path& screenshot = {});

 private:
  void fit_window(const Settings& settings);
  void wait_for_next_frame();

  GlWindow window_;
  render::SpritePass sprites_;
  EventPump pump_;
  std::optional<Cursors> cursors_;
  int cursor_side_ = 0;
  Cursor cursor_ = Cursor::arrow;
  bool fullscreen_ = false;
  std::chrono::steady_clock::time_point frame_began_;
};

}  // namespace muster::app
