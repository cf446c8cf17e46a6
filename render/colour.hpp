#pragma once

#include "sim/data/setup.hpp"

namespace muster::render {

struct Colour {
  sim::u8 r = 0;
  sim::u8 g = 0;
  sim::u8 b = 0;
  sim::u8 a = 0;

  /// From 0xRRGGBB.
  static constexpr Colour rgb(sim::u32 hex) {
    return {static_cast<sim::u8>(hex >> 16U), static_cast<sim::u8>(hex >> 8U), static_cast<sim::u8>(hex), 255};
  }

  /// For premultiplied alpha: all four parts are scaled.
  constexpr Colour faded(float opacity) const {
    const auto scaled = [&](sim::u8 part) { return static_cast<sim::u8>(static_cast<float>(part) * opacity); };
    return {scaled(r), scaled(g), scaled(b), scaled(a)};
  }
  /// As seen in a light of that colour.
  constexpr Colour lit_by(Colour light) const {
    const auto product = [](sim::u8 part, sim::u8 by) { return static_cast<sim::u8>(part * by / 255); };
    return {product(r, light.r), product(g, light.g), product(b, light.b), a};
  }
  constexpr Colour with_alpha(sim::u8 alpha) const { return {r, g, b, alpha}; }
  /// Adds its light to what is behind it, and hides nothing.
  constexpr Colour glowing() const { return with_alpha(0); }

  friend constexpr bool operator==(Colour, Colour) = default;
};

namespace colours {
inline constexpr Colour white = Colour::rgb(0xffffff);
inline constexpr Colour black = Colour::rgb(0x000000);
inline constexpr Colour good = Colour::rgb(0x6ef0a0);
inline constexpr Colour caution = Colour::rgb(0xffc53d);
inline constexpr Colour bad = Colour::rgb(0xff5a48);
inline constexpr Colour info = Colour::rgb(0x6fd3ff);
}  // namespace colours

/// For `SeatSetup::colour`.
Colour palette_colour(sim::u8 number);
/// Grey for the neutral seat.
Colour seat_colour(const sim::Setup& setup, sim::Seat seat);
/// `share` runs from 0 to 1.
Colour health_colour(float share);

}  // namespace muster::render
