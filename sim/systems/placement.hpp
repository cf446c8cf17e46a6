#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

// These put finished things on the map, for the start of a match and for triggers.

/// Anything but a unit. Returns `no_row` if its tiles are taken.
Row place_structure(Context& context, Seat seat, TypeId type, Tile top_left);

/// Returns `no_row` if a ground unit cannot stand there.
Row place_unit(Context& context, Seat seat, TypeId type, Vec2 position, Angle facing);

/// Spreads an army evenly over its area, and returns how many found room. Units look toward `facing_toward`.
i32 place_army(Context& context, const Army& army, Vec2 facing_toward);

}  // namespace muster::sim
