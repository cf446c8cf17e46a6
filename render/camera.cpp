#include "render/camera.hpp"

#include <cmath>

namespace muster::render {
namespace {

constexpr float zoom_rate = 14;
/// The share of the screen that an area may fill and still be clear of the interface.
constexpr float clear_share = 0.68F;
/// The share of the screen's height that may lie beyond an edge of the map, so that no corner hides under a panel.
constexpr float overscroll = 0.3F;

float zoom_to_fit(const Rect& area, Point screen_size) {
  const Point fits = screen_size * clear_share / glm::max(area.size(), 1.0F);
  return std::min({fits.x, fits.y, Camera::normal_zoom});
}

}  // namespace

Camera::Camera(const Rect& map, Point screen_size) : map_(map), viewport_{map.centre(), normal_zoom, screen_size} {}

void Camera::resize(Point screen_size) {
  viewport_.size = screen_size;
  wanted_zoom_ = clamped_zoom(wanted_zoom_);
}

void Camera::look_at(Point place) {
  const Point inset = (viewport_.size / 2.0F - viewport_.size.y * overscroll) / viewport_.zoom;
  const Point room = glm::max(map_.size() / 2.0F - glm::max(inset, 0.0F), 0.0F);
  viewport_.centre = Rect::around(map_.centre(), room).clamp(place);
}

void Camera::frame(const Rect& area) {
  viewport_.zoom = wanted_zoom_ = clamped_zoom(zoom_to_fit(area, viewport_.size));
  // A little high, since the panels are at the bottom.
  look_at(area.centre() + Point{0, viewport_.area().size().y * 0.05F});
}

void Camera::pan(Point offset) { look_at(viewport_.centre + offset / viewport_.zoom); }

void Camera::zoom_by(float factor, Point anchor) {
  wanted_zoom_ = clamped_zoom(wanted_zoom_ * factor);
  anchor_ = anchor;
}

void Camera::advance(float seconds) {
  const Point held = viewport_.to_map(anchor_);
  viewport_.zoom = wanted_zoom_ * std::pow(viewport_.zoom / wanted_zoom_, std::exp(-zoom_rate * seconds));
  look_at(viewport_.centre + (held - viewport_.to_map(anchor_)));
}

float Camera::clamped_zoom(float zoom) const { return std::clamp(zoom, zoom_to_fit(map_, viewport_.size), max_zoom); }

}  // namespace muster::render
