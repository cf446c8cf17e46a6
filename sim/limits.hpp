#pragma once

#include "sim/math/integers.hpp"

namespace muster::sim {

/// Raised by every change to what the simulation computes.
inline constexpr u32 simulation_version = 2;

inline constexpr i32 ticks_per_second = 30;
inline constexpr i32 max_map_side = 1024;
inline constexpr i32 max_seats = 16;
inline constexpr i32 max_entities = 262'144;
inline constexpr i32 max_types = 255;
inline constexpr i32 max_upgrades = 32;
/// Orders or jobs that may wait behind an entity's current one.
inline constexpr i32 max_queue_length = 63;
inline constexpr i32 selection_registers = 8;

}  // namespace muster::sim
