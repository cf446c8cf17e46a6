#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// A region with fewer nodes than this is a pocket, where no unit should be put or left.
inline constexpr u32 pocket_area = 48;

/// Whether `area` is on the map, and nothing blocks it.
bool is_vacant(const World& world, const TileRect& area);

/// Blocks the vacant footprint of an entity, and moves aside the units that this would bury or shut in.
/// Changes nothing and returns false if one of them has nowhere to go.
bool claim_ground(Context& context, Row row);
void release_ground(Context& context, Row row);
/// Blocks what is blocked in `other`, a world on the same map, and nothing else. The entities stay as they are.
void match_ground(Context& context, const World& other);

/// Where a unit can stand beside an entity, nearest to it now; nothing if it cannot get there.
std::optional<Vec2> doorstep(const Context& context, Row unit, Row other);

enum class Approach : u8 { arrived, on_the_way, unreachable };

/// Brings a worker to the side of what it works on, and halts it there. Call it every tick.
Approach approach(Context& context, Row worker, Row other);

}  // namespace muster::sim
