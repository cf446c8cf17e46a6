#include "sim/space/gate.hpp"

namespace muster::sim {
namespace {

/// The width of the passage at `from`: twice the clearance in its middle. A line to the first wall could run far
/// down a side passage.
Fixed passage_width(const Passability& passability, Girth girth, Vec2 from, Vec2 across) {
  i32 widest = 0;
  for (i32 step = 0; step < 2 * Passability::max_clearance; ++step) {
    const i32 room = passability.clearance(girth, node_at(girth, from + across * step));
    if (room == 0 || room < widest || step > 2 * room + 2) break;
    widest = room;
  }
  return Fixed::whole(2 * widest - 1);
}

}  // namespace

Gate gate_at(const Passability& passability, Girth girth, Tile before, Tile corner, Tile after, Fixed width) {
  const Vec2 point = middle_of(girth, corner);
  const Vec2 in = bearing(corner_of(corner - before)).direction;
  const Vec2 out = bearing(corner_of(after - corner)).direction;
  const Vec2 rightward = right_of(bearing(in + out).direction);
  const bool turns_right = cross(in, out) > 0;
  const Vec2 outward = turns_right ? -rightward : rightward;
  // A corner that does not touch its wall has room on the inside too.
  const Fixed inside = std::min(width / 2, Fixed::whole(passability.clearance(girth, corner) - 1));
  const Fixed outside = std::min(width - inside, passage_width(passability, girth, point, outward));
  const Vec2 inner = point - outward * inside;
  Vec2 outer = passability.furthest_along(girth, point, point + outward * outside);
  // Swinging wide right beside a doorway only makes the way longer.
  for (const Tile neighbour : {before, after}) {
    const Vec2 other = middle_of(girth, neighbour);
    if (!passability.line_is_clear(girth, outer, other))
      outer = point + limited(outer - point, distance(point, other) / 3);
  }
  return turns_right ? Gate{outer, inner} : Gate{inner, outer};
}

}  // namespace muster::sim
