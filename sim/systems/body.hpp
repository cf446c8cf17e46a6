#pragma once

#include <array>

#include "sim/math/vec2.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

/// A unit vector in four bytes.
struct Direction {
  i16 x = 0;
  i16 y = 0;

  static constexpr Direction of(Vec2 unit) {
    return {static_cast<i16>(unit.x.raw / 4), static_cast<i16>(unit.y.raw / 4)};
  }
  constexpr Vec2 vec() const { return {{x * 4}, {y * 4}}; }
};

/// Among friends, the earlier give way to the later.
enum class Footing : u8 { idle, yielding, walking, firing, holding };

/// Someone who will not give way, touching a unit.
struct Post {
  Direction away;
  /// How far the unit must back off, in the units of `Fixed`.
  i16 depth = 0;
};

/// A unit within one tick: steering says what it means to do, collision adds what others do to it, and movement
/// settles the two.
struct alignas(32) Body {
  static constexpr u8 pressed = 1U << 0U;  ///< overlaps too deeply to rest
  static constexpr u8 settles = 1U << 1U;  ///< is as near to its place as it will get

  Direction heading;
  /// In the units of `Fixed`.
  i16 speed = 0;
  Footing footing = Footing::idle;
  Team team = no_team;
  /// True of workers on their rounds, and of whoever is squeezing out of a jam.
  bool passes_friends = false;

  u8 outcome = 0;
  /// The part of its speed that it gives up, in 65,536ths.
  u16 brake = 0;
  Vec2 push;
  /// The two that are most in its way, which is all that can pin a circle. An unused one has no direction.
  std::array<Post, 2> posts;
};

}  // namespace muster::sim
