#pragma once

#include "render/geometry.hpp"

namespace muster::render {

/// How a camera keeps the map from hiding under the interface.
struct Clearance {
  /// The share of the screen that an area may fill.
  Point share{0.68F};
  /// The share of the screen's height that may lie beyond an edge of the map.
  float overscroll = 0.3F;
  /// The share of the screen's height by which a framed area lies above the middle.
  float lift = 0.05F;
};

/// A viewport that pans and zooms smoothly, and stays over the map.
class Camera {
 public:
  // In points to a tile, before `Viewport::magnification`.
  static constexpr float normal_zoom = 32;
  static constexpr float max_zoom = 112;

  Camera(const Rect& map, Point screen_size, const Clearance& clearance = {});

  const Viewport& viewport() const { return viewport_; }
  void resize(Point screen_size);

  void look_at(Point place);
  /// Shows all of `area` at once, but no closer than `normal_zoom`.
  void frame(const Rect& area);
  /// In points.
  void pan(Point offset);
  /// Starts to zoom. The place under `anchor`, which is on the screen, stays there, except that zooming out also
  /// brings the map to the middle.
  void zoom_by(float factor, Point anchor);
  void advance(float seconds);

 private:
  float zoom_to_fit(const Rect& area) const;
  float least_zoom() const;
  float clamped_zoom(float zoom) const;
  /// Where the centre may be while the screen still shows little but the map.
  Rect bounds() const;

  Rect map_;
  Clearance clearance_;
  Viewport viewport_;
  float wanted_zoom_ = normal_zoom;
  Point anchor_{};
};

}  // namespace muster::render
