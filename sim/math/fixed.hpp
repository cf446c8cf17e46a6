#pragma once

#include <compare>

#include "sim/math/integers.hpp"

namespace muster::sim {

/// A 16.16 fixed-point number. Products and quotients round toward zero.
struct Fixed {
  static constexpr int fraction_bits = 16;
  static constexpr i32 one = 1 << fraction_bits;

  i32 raw = 0;

  static constexpr Fixed whole(i32 value) { return {value * one}; }
  static constexpr Fixed ratio(i64 numerator, i64 denominator) {
    return {static_cast<i32>(numerator * one / denominator)};
  }

  constexpr i32 floor() const { return raw >> fraction_bits; }
  constexpr i32 ceil() const { return (raw + one - 1) >> fraction_bits; }
  /// In 32.32, the unit of squared distances.
  constexpr i64 squared() const { return i64{raw} * raw; }

  friend constexpr auto operator<=>(Fixed, Fixed) = default;
  friend constexpr Fixed operator-(Fixed a) { return {-a.raw}; }
  friend constexpr Fixed operator+(Fixed a, Fixed b) { return {a.raw + b.raw}; }
  friend constexpr Fixed operator-(Fixed a, Fixed b) { return {a.raw - b.raw}; }
  friend constexpr Fixed operator*(Fixed a, Fixed b) { return {static_cast<i32>(i64{a.raw} * b.raw / one)}; }
  friend constexpr Fixed operator/(Fixed a, Fixed b) { return ratio(a.raw, b.raw); }
  friend constexpr Fixed operator*(Fixed a, i32 factor) { return {a.raw * factor}; }
  friend constexpr Fixed operator/(Fixed a, i32 divisor) { return {a.raw / divisor}; }
  constexpr Fixed& operator+=(Fixed other) { return *this = *this + other; }
  constexpr Fixed& operator-=(Fixed other) { return *this = *this - other; }
};

constexpr Fixed abs(Fixed value) { return value.raw < 0 ? -value : value; }

/// A length in tiles, such as `3_tiles`.
consteval Fixed operator""_tiles(unsigned long long count) { return Fixed::whole(static_cast<i32>(count)); }

inline constexpr Fixed half_tile = Fixed::ratio(1, 2);

}  // namespace muster::sim
