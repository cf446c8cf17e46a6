#pragma once

#include "render/looks.hpp"
#include "render/sprite.hpp"
#include "sim/player_view.hpp"

namespace muster::render {

/// The colour of an order's lines and markers.
Colour order_colour(sim::OrderKind kind);

/// Makes the sprites that mark the map. Places are in tiles, and thicknesses in points.
class Pen {
 public:
  Pen(const Atlas& atlas, float zoom);

  /// In tiles.
  float points(float count) const { return count / zoom_; }

  Sprite box(const Rect& area, Colour colour) const;
  Sprite line(Point from, Point to, float thickness, Colour colour) const;
  Sprite ring(Point centre, float radius, Colour colour) const;
  Sprite flag(Point foot, Colour colour) const;
  /// A ring for a unit and corners for anything else. It moves with the entity over the tick of `view`.
  Sprite outline(const sim::PlayerView& view, const sim::EntityView& entity, Colour colour) const;
  void add_rectangle(Sprites& sprites, const Rect& area, Colour colour) const;
  /// Thin at any radius, unlike a ring.
  void add_circle(Sprites& sprites, Point centre, float radius, Colour colour) const;

 private:
  float zoom_;
  Picture solid_;
  Picture line_;
  Picture ring_;
  Picture frame_;
  Picture flag_;
};

/// Makes `sprite` travel with `entity` over the tick of `view`.
inline Sprite following(const sim::PlayerView& view, const sim::EntityView& entity, Sprite sprite) {
  sprite.travel = to_point(entity.moved);
  sprite.begins = static_cast<float>(view.tick()) - 1;
  return sprite;
}

/// Adds the parts of `look`, placed and coloured as `pose` is, whose size is that of a footprint or a unit's circle.
void add_figure(Sprites& sprites, const Look& look, Sprite pose);

}  // namespace muster::render
