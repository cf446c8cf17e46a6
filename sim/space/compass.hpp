#pragma once

#include <array>
#include <cstdlib>

#include "sim/math/tile.hpp"

namespace muster::sim {

/// The eight ways to step on a grid, clockwise.
enum class Compass : u8 { east, south_east, south, south_west, west, north_west, north, north_east };
inline constexpr std::array<Compass, 4> straight_ways{Compass::east, Compass::south, Compass::west, Compass::north};
inline constexpr std::array<Compass, 4> diagonal_ways{Compass::south_east, Compass::south_west, Compass::north_west,
                                                      Compass::north_east};

constexpr bool is_diagonal(Compass way) { return (static_cast<u8>(way) & 1) != 0; }
/// Clockwise by `eighths` of a turn.
constexpr Compass turned(Compass way, i32 eighths) {
  return static_cast<Compass>((static_cast<u8>(way) + eighths) & 7);
}

inline constexpr std::array<Tile, 8> compass_steps{
    {{1, 0}, {1, 1}, {0, 1}, {-1, 1}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}}};

constexpr Tile step_of(Compass way, i32 count = 1) {
  const Tile step = compass_steps[static_cast<u8>(way)];
  return {step.x * count, step.y * count};
}

/// Their ratio is the root of 2 within one part in ten million.
inline constexpr i32 straight_cost = 2378;
inline constexpr i32 diagonal_cost = 3363;

/// The cost of the shortest path by `offset` on open ground.
inline i32 octile_cost(Tile offset) {
  const i32 across = std::abs(offset.x);
  const i32 down = std::abs(offset.y);
  return std::max(across, down) * straight_cost + std::min(across, down) * (diagonal_cost - straight_cost);
}

}  // namespace muster::sim
