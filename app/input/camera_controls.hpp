#pragma once

#include <bitset>

#include "app/input/input_event.hpp"
#include "render/camera.hpp"

namespace muster::app {

struct Scrolling {
  bool at_edges = true;
  /// Times the usual speed.
  float speed = 1;
};

/// Moves a camera by the screen's edges, the keys, the middle button, the wheel and bookmarks.
class CameraControls {
 public:
  void handle(const InputEvent& event, render::Camera& camera);
  void advance(float seconds, render::Camera& camera, const Scrolling& scrolling = {}) const;

 private:
  void on_key(const KeyPressed& key, render::Camera& camera);
  float axis(KeyAction less, KeyAction more) const;

  /// Absent while it is outside the window.
  std::optional<Point> pointer_;
  bool focused_ = true;
  bool dragging_ = false;
  std::bitset<action_count> held_;
  std::array<std::optional<Point>, camera_bookmarks> bookmarks_;
  /// To come back to from the whole map.
  float close_zoom_ = 0;
};

}  // namespace muster::app
