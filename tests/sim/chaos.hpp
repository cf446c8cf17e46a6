#pragma once

#include "sim/math/random.hpp"
#include "tests/sim/arena.hpp"

namespace muster::sim {

/// Three seats, two of them allied, with bases, ore to spend and `army` of each kind of unit, on broken ground.
std::shared_ptr<const Setup> chaos_setup(u64 seed, i32 army = 3);

/// Commands of every kind for one tick: most are sensible, and the rest are any values at all.
std::vector<SeatCommand> chaos_commands(const World& world);

/// The first moment of `chaos_setup(6, 8)` at which every table has rows.
World busy_world();

}  // namespace muster::sim
