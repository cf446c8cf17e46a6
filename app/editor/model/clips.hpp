#pragma once

#include "app/editor/model/patch.hpp"
#include "render/geometry.hpp"
#include "sim/data/symmetry.hpp"

namespace muster::app::editor {

/// A piece of a map, to be laid on one. If its `terrain` is empty, it leaves the ground as it is.
using Clip = sim::Map;

sim::Map blank_map(i32 width, i32 height, sim::Terrain ground);

/// One tile, if the rules lack its type.
TileRect footprint_of(const sim::MapObject& object, const sim::Rules& rules);
constexpr bool encloses(const TileRect& outer, const TileRect& inner) { return inner.clipped_to(outer) == inner; }
constexpr TileRect shifted(const TileRect& area, Tile by) {
  return {area.left + by.x, area.top + by.y, area.right + by.x, area.bottom + by.y};
}
constexpr Tile middle_tile(const TileRect& area) {
  return {(area.left + area.right) / 2, (area.top + area.bottom) / 2};
}
/// Whether it has areas, and all of them lie within `area`.
bool lies_within(const sim::Trigger& trigger, const TileRect& area);

/// The map that `area` of this one makes. Where it reaches beyond, there is grass.
sim::Map cropped(const sim::Map& map, const sim::Rules& rules, const TileRect& area);
/// The same, but with only the triggers that lie within it.
Clip copy_of(const sim::Map& map, const sim::Rules& rules, const TileRect& area);
Clip transformed(const Clip& clip, const sim::Rules& rules, sim::Isometry isometry);

// Things that are placed in one piece.
Clip lone_object(sim::MapObject object, const sim::Rules& rules);
/// An arc of `deposit`s round its middle, where a base would stand. It opens toward `facing`, turned by `eighths`.
Clip ore_field(const sim::MapObject& deposit, const sim::Rules& rules, render::Point facing, i32 eighths);
/// `clip`, with a start in its middle.
Clip with_start(Clip clip);
/// A `prop` that gives its finder ore.
Clip crate_of_ore(const std::string& prop, i32 ore);
/// A pit that harms what stands in it.
Clip quicksand_pit(i32 side);

}  // namespace muster::app::editor
