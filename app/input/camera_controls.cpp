#include "app/input/camera_controls.hpp"

#include <cmath>
#include <utility>

namespace muster::app {
namespace {

constexpr float zoom_per_notch = 1.25F;
constexpr float key_zoom_per_second = 8;
constexpr float screens_per_second = 1.5F;
/// In points.
constexpr float scrolling_edge = 6;

}  // namespace

void CameraControls::handle(const InputEvent& event, render::Camera& camera) {
  if (const auto* moved = std::get_if<PointerMoved>(&event)) {
    if (dragging_ && pointer_) camera.pan(*pointer_ - moved->to);
    pointer_ = moved->to;
  } else if (const auto* pressed = std::get_if<ButtonPressed>(&event)) {
    dragging_ |= pressed->button == MouseButton::middle;
  } else if (const auto* released = std::get_if<ButtonReleased>(&event)) {
    dragging_ &= released->button != MouseButton::middle;
  } else if (const auto* wheel = std::get_if<WheelTurned>(&event)) {
    camera.zoom_by(std::pow(zoom_per_notch, wheel->notches), pointer_.value_or(camera.viewport().size / 2.0F));
  } else if (const auto* down = std::get_if<KeyPressed>(&event)) {
    on_key(*down, camera);
  } else if (const auto* up = std::get_if<KeyReleased>(&event)) {
    held_.reset(static_cast<std::size_t>(up->action));
  } else if (std::holds_alternative<PointerLeft>(event)) {
    pointer_.reset();
  } else {
    focused_ = std::holds_alternative<FocusGained>(event);
    dragging_ = false;
    held_.reset();
  }
}

void CameraControls::advance(float seconds, render::Camera& camera, const Scrolling& scrolling) const {
  const Point screen = camera.viewport().size;
  Point direction{axis(KeyAction::pan_left, KeyAction::pan_right), axis(KeyAction::pan_up, KeyAction::pan_down)};
  if (scrolling.at_edges && pointer_ && focused_ && !dragging_)
    direction += glm::sign(*pointer_ - Rect{{}, screen}.grown(-scrolling_edge).clamp(*pointer_));
  camera.pan(glm::sign(direction) * screen.y * screens_per_second * scrolling.speed * seconds);

  const float zooming = axis(KeyAction::zoom_out, KeyAction::zoom_in);
  if (zooming != 0) camera.zoom_by(std::pow(key_zoom_per_second, zooming * seconds), screen / 2.0F);
  camera.advance(seconds);
}

void CameraControls::on_key(const KeyPressed& key, render::Camera& camera) {
  held_.set(static_cast<std::size_t>(key.action));
  const render::Viewport& viewport = camera.viewport();
  if (const std::optional<int> index = index_among(key.action, KeyAction::first_bookmark, camera_bookmarks)) {
    if (key.modifiers.control) bookmarks_[*index] = viewport.centre;
    if (const std::optional<Point> place = bookmarks_[*index]) camera.look_at(*place);
  } else if (key.action == KeyAction::show_whole_map && viewport.zoom < close_zoom_ / 2) {
    camera.zoom_by(std::exchange(close_zoom_, 0) / viewport.zoom, pointer_.value_or(viewport.size / 2.0F));
  } else if (key.action == KeyAction::show_whole_map) {
    close_zoom_ = std::max(viewport.zoom, render::Camera::normal_zoom);
    // The camera stops where the whole map shows.
    camera.zoom_by(1e-3F, viewport.size / 2.0F);
  }
}

float CameraControls::axis(KeyAction less, KeyAction more) const {
  const auto value = [&](KeyAction action) { return held_[static_cast<std::size_t>(action)] ? 1.0F : 0.0F; };
  return value(more) - value(less);
}

}  // namespace muster::app
