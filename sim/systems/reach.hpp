#pragma once

#include "sim/space/slots.hpp"
#include "sim/state/world.hpp"

namespace muster::sim {

/// A circle, or the square round it.
struct Shape {
  Vec2 middle;
  Fixed radius;
  bool square = false;

  /// The point of a square that is nearest to `from`; of a circle, its middle.
  Vec2 core_toward(Vec2 from) const { return square ? Box::around(middle, radius).nearest_to(from) : middle; }
  /// How far the edge lies beyond that point.
  Fixed rim() const { return square ? Fixed{} : radius; }
  bool is_within(Fixed reach, Vec2 from) const { return within(core_toward(from), from, reach + rim()); }
};

inline Shape shape_of(const World& world, Row row) {
  return {world.entities.position[row], world.stats_of(row).radius, !world.has(row, trait::unit)};
}

/// Whether the gap between the edges of a unit and another entity is at most `reach`.
inline bool is_in_reach(const World& world, Row row, Row other, Fixed reach) {
  return shape_of(world, other).is_within(reach + world.stats_of(row).radius, world.entities.position[row]);
}

/// Whether `shape` is inside the minimum range of an armed entity.
inline bool is_too_close(const World& world, Row row, const Shape& shape) {
  const Fixed min_range = world.type_of(row).weapon->min_range;
  return min_range > Fixed{} && shape.is_within(min_range + world.stats_of(row).radius, world.entities.position[row]);
}

inline Vec2 clamped_to_map(const World& world, Vec2 point) {
  return world.map().bounds().box().grown(-min_unit_radius).nearest_to(point);
}

inline Domain domain_of(const World& world, const Pathfinder& pathfinder, Row row) {
  const Girth girth = girth_of(world.stats_of(row).radius);
  if (world.has(row, trait::flies)) return {true, girth, no_region};
  return {false, girth, pathfinder.region(girth, node_at(girth, world.entities.position[row]))};
}

/// Calls `visit(node)` for the nodes, open or not, on which a unit stands right beside `footprint`.
void for_each_node_beside(const TileRect& footprint, Girth girth, auto&& visit) {
  const i32 side = side_of(girth);
  const TileRect ring{footprint.left - side, footprint.top - side, footprint.right + 1, footprint.bottom + 1};
  const TileRect inside = ring.grown(-1);
  ring.for_each([&](Tile node) {
    if (!inside.contains(node)) visit(node);
  });
}

}  // namespace muster::sim
