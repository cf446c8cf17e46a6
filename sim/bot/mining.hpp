#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// A deposit this near to a depot needs no other.
inline constexpr Fixed depot_reach = 12_tiles;

/// The nearest of `buildings` that is a depot, finished or not, if it is within `depot_reach`.
const EntityView* depot_serving(const Situation& situation, const std::vector<EntityView>& buildings, Vec2 deposit);

/// How many workers the seat's depots, finished or not, can keep busy for some time yet.
i32 mining_places(const Situation& situation);

/// Whether a worker is building, repairing or on its way to look at a site.
bool is_occupied(const Situation& situation, const EntityView& worker);

/// Spreads the other workers over the safe deposits near depots.
void assign_miners(Situation& situation);

}  // namespace muster::sim::bot
