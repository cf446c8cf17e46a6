#pragma once

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>

#include "sim/math/tile.hpp"

namespace muster::render {

using sim::i16;
using sim::i32;
using sim::u16;
using sim::u32;
using sim::u64;
using sim::u8;

/// In tiles on the map or in points on the screen; y grows downward in both.
using Point = glm::vec2;
using PixelSize = glm::ivec2;

struct Rect {
  Point min{};
  Point max{};

  static Rect between(Point a, Point b) { return {glm::min(a, b), glm::max(a, b)}; }
  static Rect around(Point centre, Point half_size) { return {centre - half_size, centre + half_size}; }
  static Rect at(Point top_left, Point size) { return {top_left, top_left + size}; }

  Point size() const { return max - min; }
  Point centre() const { return (min + max) / 2.0F; }
  Point clamp(Point p) const { return glm::clamp(p, min, max); }
  bool contains(Point p) const { return p.x >= min.x && p.y >= min.y && p.x <= max.x && p.y <= max.y; }
  bool contains(const Rect& other) const { return contains(other.min) && contains(other.max); }
  Rect grown(float margin) const { return {min - margin, max + margin}; }
  /// The point that lies `fraction` of the way across.
  Point lerp(Point fraction) const { return min + size() * fraction; }
  Point fraction_of(Point p) const { return (p - min) / size(); }
};

constexpr float to_float(sim::Fixed value) { return static_cast<float>(value.raw) / sim::Fixed::one; }
inline Point to_point(sim::Vec2 v) { return {to_float(v.x), to_float(v.y)}; }
inline Rect to_rect(const sim::Box& box) { return {to_point(box.min), to_point(box.max)}; }
inline Rect to_rect(const sim::TileRect& tiles) { return to_rect(tiles.box()); }

/// The least that holds both. An empty one adds nothing.
constexpr sim::TileRect joined(const sim::TileRect& a, const sim::TileRect& b) {
  if (a.empty() || b.empty()) return a.empty() ? b : a;
  return {std::min(a.left, b.left), std::min(a.top, b.top), std::max(a.right, b.right), std::max(a.bottom, b.bottom)};
}

/// Points far off any map are pulled in, so that they fit.
inline sim::Vec2 to_vec2(Point p) {
  const glm::ivec2 raw{glm::clamp(p, -4096.0F, 4096.0F) * float{sim::Fixed::one}};
  return {{raw.x}, {raw.y}};
}
inline sim::Box to_box(const Rect& rect) { return {to_vec2(rect.min), to_vec2(rect.max)}; }

/// A part of the map, laid on a screen.
struct Viewport {
  Point centre{};
  /// Points to a tile.
  float zoom = 1;
  /// In points.
  Point size{1, 1};

  Point to_screen(Point place) const { return (place - centre) * zoom + size / 2.0F; }
  Point to_map(Point on_screen) const { return (on_screen - size / 2.0F) / zoom + centre; }
  /// How much larger things are drawn than on a screen of 1280 by 720 points.
  float magnification() const { return std::max(0.85F * std::min(size.x / 1280, size.y / 720), 1.0F); }
  /// The zoom that would look the same on that screen.
  float apparent_zoom() const { return zoom / magnification(); }
  Rect area() const { return Rect::around(centre, size / (2 * zoom)); }
};

}  // namespace muster::render
