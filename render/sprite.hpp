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
  bursting,   ///< grows, slows and fades
  billowing,  ///< appears, grows and fades at an even pace
  fading,
  lingering,  ///< fades only at the end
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
  /// Of the picture's sheet: the first, and how many it runs through in its span.
  u8 frame = 0;
  u8 frames_played = 0;
  /// How far it rises on its way, in 16ths of a tile.
  u8 arc = 0;
  Life life = Life::steady;
  /// How much of the picture is cut off at the top, in 255ths.
  u8 cut = 0;
  /// Premultiplied.
  alignas(4) Colour tint = colours::white;
  /// Takes the place of magenta.
  Colour team = colours::white;
};

/// The shadow that `sprite` casts from `height` tiles above what it falls on.
inline Sprite shadow_of(Sprite sprite, float height) {
  sprite.at += Point{0.7F, 0.72F} * height;
  sprite.arc = 0;
  sprite.tint = Colour{2, 3, 8, 255}.faded(0.4F * static_cast<float>(sprite.tint.a) / 255);
  return sprite;
}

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
