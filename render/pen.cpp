#include "render/pen.hpp"

namespace muster::render {

Colour order_colour(sim::OrderKind kind) {
  switch (kind) {
    case sim::OrderKind::attack:
    case sim::OrderKind::attack_move: return colours::bad;
    case sim::OrderKind::patrol:
    case sim::OrderKind::guard: return colours::info;
    case sim::OrderKind::gather:
    case sim::OrderKind::repair: return colours::caution;
    default: return colours::good;
  }
}

Pen::Pen(const Atlas& atlas, float zoom)
    : zoom_(zoom),
      solid_(atlas["solid"]),
      line_(atlas["line"]),
      ring_(atlas["ring"]),
      frame_(atlas["frame"]),
      flag_(atlas["flag"]) {}

Sprite Pen::box(const Rect& area, Colour colour) const {
  return {.at = area.centre(), .half_size = area.size() / 2.0F, .picture = solid_, .tint = colour};
}

Sprite Pen::line(Point from, Point to, float thickness, Colour colour) const {
  // The stroke fills half the height of its picture; the rest softens its edges.
  return {.at = (from + to) / 2.0F,
          .half_size = {glm::distance(from, to) / 2, points(thickness)},
          .heading = heading_of(to - from),
          .picture = line_,
          .tint = colour};
}

Sprite Pen::ring(Point centre, float radius, Colour colour) const {
  return {.at = centre, .half_size = Point{radius}, .picture = ring_, .tint = colour};
}

Sprite Pen::flag(Point foot, Colour colour) const {
  return {.at = foot + Point{points(6), points(-10)}, .half_size = Point{points(14)}, .picture = flag_, .tint = colour};
}

Sprite Pen::outline(const sim::PlayerView& view, const sim::EntityView& entity, Colour colour) const {
  const float radius = to_float(view.rules().types[entity.type].radius);
  const bool unit = entity.has(sim::trait::unit);
  Sprite sprite = ring(to_point(entity.position),
                       std::max(radius * (unit ? 1.15F : 1.03F) + (unit ? 0.08F : 0.15F), points(6)), colour);
  if (!unit) sprite.picture = frame_;
  return following(view, entity, sprite);
}

void Pen::add_rectangle(Sprites& sprites, const Rect& area, Colour colour) const {
  const std::array<Point, 5> corners{area.min, area.lerp({1, 0}), area.max, area.lerp({0, 1}), area.min};
  for (std::size_t i = 0; i < 4; ++i) sprites.push_back(line(corners[i], corners[i + 1], 1.5F, colour));
}

void Pen::add_circle(Sprites& sprites, Point centre, float radius, Colour colour) const {
  constexpr i32 step = sim::Angle::full_turn / 64;
  const auto on_circle = [&](i32 angle) { return centre + direction_of({static_cast<u16>(angle)}) * radius; };
  for (i32 angle = 0; angle < sim::Angle::full_turn; angle += step) {
    sprites.push_back(line(on_circle(angle), on_circle(angle + step), 1.5F, colour));
  }
}

void add_figure(Sprites& sprites, const Look& look, Sprite pose) {
  pose.half_size *= look.overhang;
  for (const std::optional<Picture> part : {std::optional{look.body}, look.tool, look.turret}) {
    if (!part) continue;
    pose.picture = *part;
    sprites.push_back(pose);
  }
}

}  // namespace muster::render
