#pragma once

#include "sim/math/vec2.hpp"

namespace muster::sim {

/// A direction in 65,536ths of a turn: 0 points right and a quarter turn points down.
struct Angle {
  static constexpr i32 full_turn = 1 << 16;

  u16 raw = 0;

  friend constexpr bool operator==(Angle, Angle) = default;
};

/// The direction of `v`, within a tenth of a degree and exactly symmetric about both axes. Zero gives 0.
Angle angle_of(Vec2 v);

/// `from`, turned the shorter way toward `to` by at most `step` 65,536ths of a turn.
constexpr Angle turned_toward(Angle from, Angle to, i32 step) {
  const i32 shorter_way = static_cast<i16>(to.raw - from.raw);
  return {static_cast<u16>(from.raw + std::clamp(shorter_way, -step, step))};
}

}  // namespace muster::sim
