#pragma once

#include <filesystem>

#include "app/input/input_event.hpp"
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
  /// The player has asked to close it.
  bool closing() const { return closing_; }

  /// Widgets may be made from here until `end_frame`.
  FrameInput begin_frame(const Settings& settings);
  /// Draws the widgets over what the scene drew and shows the frame, after writing it to `screenshot` if that is set.
  void end_frame(const std::filesystem::path& screenshot = {});

 private:
  void fit_theme();
  void wait_for_next_frame();

  GlWindow window_;
  render::SpritePass sprites_;
  float theme_scale_ = 0;
  std::chrono::steady_clock::time_point frame_began_;
  bool closing_ = false;
};

}  // namespace muster::app
