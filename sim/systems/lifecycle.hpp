#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Adds a whole entity that blocks nothing yet. Returns `no_row` at the entity limit.
Row spawn(Context& context, Seat seat, TypeId type, Vec2 position, Angle facing = {});

/// Marks an entity for removal at the end of the tick, so that it still acts in this one.
void doom(Context& context, Row row);
inline bool is_doomed(const World& world, Row row) { return world.entities.health[row] <= 0; }

/// A negative amount is a refund.
inline void spend(World& world, Seat seat, i64 amount) {
  world.seats.ore[seat] -= amount;
  world.seats.spent[seat] += amount;
}

inline void receive(World& world, Seat seat, i64 amount) {
  world.seats.ore[seat] += amount;
  world.seats.received[seat] += amount;
}

}  // namespace muster::sim
