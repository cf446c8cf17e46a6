#pragma once

#include <bitset>

#include "app/input/input_event.hpp"
#include "render/camera.hpp"

namespace muster::app {

/// Moves a camera by the screen's edges, the keys, the middle button and the wheel.
class CameraControls {
 public:
  void handle(const InputEvent& event, render::Camera& camera);
  void advance(float seconds, render::Camera& camera) const;

 private:
  float axis(KeyAction less, KeyAction more) const;

  /// Absent while it is outside the window.
  std::optional<Point> pointer_;
  bool focused_ = true;
  bool dragging_ = false;
  std::bitset<static_cast<std::size_t>(KeyAction::count)> held_;
};

}  // namespace muster::app
