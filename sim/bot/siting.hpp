#pragma once

#include <span>

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

// A site always has a ring of free ground round it, so a building never cuts a way: whatever crossed its tiles can go
// round. `taken` is ground to keep off besides what the bot can see. Sites are top left tiles.

/// The free site nearest to `anchor` that is out of the miners' way.
std::optional<Tile> site_near(const Situation& situation, TypeId type, Vec2 anchor, std::span<const TileRect> taken);

/// The free site that gives the shortest hauls from `deposits`. It may be unexplored.
std::optional<Tile> depot_site(const Situation& situation, TypeId type, std::span<const Vec2> deposits,
                               std::span<const TileRect> taken);

}  // namespace muster::sim::bot
