#pragma once

#include "app/bench/staged_match.hpp"
#include "app/scenes/battlefield.hpp"

namespace muster::app {

struct FrameCost {
  /// Of the window's thread, for input, the interface's widgets and the renderer.
  double own_ms = 0;
  /// Of that thread inside the driver, drawing and uploading. A software rasteriser runs the vertex shader there.
  double driver_ms = 0;
  /// Counted at the driver's door: all but those of the interface's widgets.
  sim::u32 draw_calls = 0;
  sim::u64 bytes_uploaded = 0;
};

/// The game's own battlefield and interface in an offscreen window, shown one frame at a time. One exists at a time.
class Studio {
 public:
  /// `match` must outlive it.
  explicit Studio(StagedMatch& match);
  Studio(const Studio&) = delete;

  /// Shows a frame with that input, and waits until it is drawn.
  FrameCost show(std::vector<InputEvent> events = {});
  /// Shows a frame that drags or clicks between two places on the map.
  FrameCost drag(MouseButton button, Point from, Point to);
  /// Moves the camera at once.
  void look_at(Point place, float zoom);
  void photograph(const std::filesystem::path& file) { shell_.photograph(file); }

  render::Camera& camera() { return *camera_; }
  const Selection& selection() const { return controller_->selection(); }
  /// What the OpenGL driver calls itself.
  static std::string driver();

 private:
  class Set;
  class Peephole;

  Shell shell_{Presence::offscreen, {}};
  std::vector<InputEvent> events_;
  FrameCost cost_;
  render::Camera* camera_ = nullptr;
  const Controller* controller_ = nullptr;
  const render::Renderer* renderer_ = nullptr;
};

}  // namespace muster::app
