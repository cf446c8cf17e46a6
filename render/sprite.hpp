#pragma once

#include <cmath>
#include <numbers>
#include <vector>

#include "render/atlas.hpp"
#include "sim/math/angle.hpp"

namespace muster::render {

/// How a sprite spends its span of time. Only a steady one is seen outside it.
enum class Life : u8 {
  steady,
  passing,
  bursting,  ///< grows, slows and fades
  fading,
};

/// A picture on the move. The vertex shader plays the movement, so it is uploaded once a tick and not once a frame.
struct Sprite {
  /// Where it ends, having come by `travel`.
  Point at{};
  Point travel{};
  Point half_size{};
  /// In ticks.
  float begins = 0;
  float lasts = 1;
  /// Where it ends, having turned by `turn`.
  sim::Angle heading;
  i16 turn = 0;
  Picture picture{};
  /// The length of its shadow, in 64ths of a tile.
  u8 height = 0;
  /// How far it rises on its way, in 16ths of a tile.
  u8 arc = 0;
  Life life = Life::steady;
  /// Premultiplied.
  Colour tint = colours::white;
  /// Takes the place of magenta.
  Colour team = colours::white;
};

using Sprites = std::vector<Sprite>;

inline constexpr float radians_per_angle = 2 * std::numbers::pi_v<float> / sim::Angle::full_turn;

inline sim::Angle heading_of(Point direction) {
  return {static_cast<u16>(std::lround(std::atan2(direction.y, direction.x) / radians_per_angle))};
}

inline Point direction_of(sim::Angle heading) {
  const float radians = static_cast<float>(heading.raw) * radians_per_angle;
  return {std::cos(radians), std::sin(radians)};
}

}  // namespace muster::render
