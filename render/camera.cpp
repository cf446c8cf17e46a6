#include "render/camera.hpp"

#include <cmath>

namespace muster::render {
namespace {

constexpr float zoom_rate = 14;

}  // namespace

Camera::Camera(const Rect& map, Point screen_size, const Clearance& clearance)
    : map_(map), clearance_(clearance), viewport_{map.centre(), normal_zoom, screen_size} {
  viewport_.zoom = wanted_zoom_ *= viewport_.magnification();
}

void Camera::resize(Point screen_size) {
  if (screen_size == viewport_.size) return;
  const float was = viewport_.magnification();
  viewport_.size = screen_size;
  viewport_.zoom = wanted_zoom_ = clamped_zoom(wanted_zoom_ * viewport_.magnification() / was);
  look_at(viewport_.centre);
}

void Camera::look_at(Point place) { viewport_.centre = bounds().clamp(place); }

void Camera::frame(const Rect& area) {
  viewport_.zoom = wanted_zoom_ = clamped_zoom(zoom_to_fit(area));
  look_at(area.centre() + Point{0, viewport_.area().size().y * clearance_.lift});
}

void Camera::pan(Point offset) {
  // A zoom may have left the centre out of bounds. It may come back, but go no further.
  const Rect room{glm::min(bounds().min, viewport_.centre), glm::max(bounds().max, viewport_.centre)};
  viewport_.centre = room.clamp(viewport_.centre + offset / viewport_.zoom);
}

void Camera::zoom_by(float factor, Point anchor) {
  wanted_zoom_ = clamped_zoom(wanted_zoom_ * factor);
  anchor_ = anchor;
}

void Camera::advance(float seconds) {
  const float was = viewport_.zoom;
  const Point held = map_.clamp(viewport_.to_map(anchor_));
  const float overrun = glm::distance(viewport_.centre, bounds().clamp(viewport_.centre));
  viewport_.zoom = wanted_zoom_ * std::pow(was / wanted_zoom_, std::exp(-zoom_rate * seconds));
  // Zooming in draws the centre toward a place on the map, so it needs no bounds.
  viewport_.centre = glm::mix(held, viewport_.centre, was / viewport_.zoom);
  if (viewport_.zoom >= was) return;
  const float way_left = std::log(viewport_.zoom / least_zoom()) / std::max(std::log(was / least_zoom()), 1e-6F);
  viewport_.centre = bounds().grown(overrun * std::max(way_left, 0.0F)).clamp(viewport_.centre);
}

float Camera::zoom_to_fit(const Rect& area) const {
  const Point fits = viewport_.size * clearance_.share / glm::max(area.size(), 1.0F);
  return std::min({fits.x, fits.y, normal_zoom * viewport_.magnification()});
}

float Camera::least_zoom() const { return zoom_to_fit(map_); }

float Camera::clamped_zoom(float zoom) const {
  return std::clamp(zoom, least_zoom(), max_zoom * viewport_.magnification());
}

Rect Camera::bounds() const {
  const Point inset = (viewport_.size / 2.0F - viewport_.size.y * clearance_.overscroll) / viewport_.zoom;
  return Rect::around(map_.centre(), glm::max(map_.size() / 2.0F - glm::max(inset, 0.0F), 0.0F));
}

}  // namespace muster::render
