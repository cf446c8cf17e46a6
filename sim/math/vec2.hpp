#pragma once

#include <algorithm>
#include <array>

#include "sim/math/fixed.hpp"

namespace muster::sim {

/// A point or offset in tiles. x grows to the right and y downward.
struct Vec2 {
  Fixed x;
  Fixed y;

  friend constexpr bool operator==(Vec2, Vec2) = default;
  friend constexpr Vec2 operator-(Vec2 a) { return {-a.x, -a.y}; }
  friend constexpr Vec2 operator+(Vec2 a, Vec2 b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Vec2 operator-(Vec2 a, Vec2 b) { return {a.x - b.x, a.y - b.y}; }
  friend constexpr Vec2 operator*(Vec2 a, Fixed factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator*(Vec2 a, i32 factor) { return {a.x * factor, a.y * factor}; }
  friend constexpr Vec2 operator/(Vec2 a, i32 divisor) { return {a.x / divisor, a.y / divisor}; }
  constexpr Vec2& operator+=(Vec2 other) { return *this = *this + other; }
  constexpr Vec2& operator-=(Vec2 other) { return *this = *this - other; }
};

// Products of two lengths are in 32.32, comparable with `Fixed::squared`.
constexpr i64 dot(Vec2 a, Vec2 b) { return i64{a.x.raw} * b.x.raw + i64{a.y.raw} * b.y.raw; }
constexpr i64 cross(Vec2 a, Vec2 b) { return i64{a.x.raw} * b.y.raw - i64{a.y.raw} * b.x.raw; }
constexpr i64 length_squared(Vec2 v) { return dot(v, v); }
constexpr i64 distance_squared(Vec2 a, Vec2 b) { return length_squared(a - b); }
constexpr bool within(Vec2 a, Vec2 b, Fixed reach) { return distance_squared(a, b) <= reach.squared(); }

/// How far `v` reaches along the unit vector `axis`.
constexpr Fixed along(Vec2 v, Vec2 axis) { return {static_cast<i32>(dot(v, axis) / Fixed::one)}; }

/// A quarter turn clockwise, as seen on the screen.
constexpr Vec2 right_of(Vec2 v) { return {-v.y, v.x}; }

inline Fixed length(Vec2 v) { return {static_cast<i32>(square_root(static_cast<u64>(length_squared(v))))}; }
inline Fixed distance(Vec2 a, Vec2 b) { return length(a - b); }

struct Bearing {
  Vec2 direction;
  Fixed distance;
};

namespace detail {
/// Entry i is 2^21 over the root of i + 1/2.
extern const std::array<u32, 4096> inverse_roots;
}  // namespace detail

/// The unit vector and length of `v`, each within 0.03%, with no division. Zero gives zero.
inline Bearing bearing(Vec2 v) {
  const auto squared = static_cast<u64>(length_squared(v));
  const int zeros = std::countl_zero(squared | 1U) & ~1;
  const i64 inverse = detail::inverse_roots[(squared << zeros) >> 52];
  const int shift = 31 - zeros / 2;
  const Vec2 direction{{static_cast<i32>(shift_toward_zero(v.x.raw * inverse, shift))},
                       {static_cast<i32>(shift_toward_zero(v.y.raw * inverse, shift))}};
  return {direction, along(v, direction)};
}

/// `v`, shortened to `limit` if it is longer.
inline Vec2 limited(Vec2 v, Fixed limit) {
  return length_squared(v) <= limit.squared() ? v : bearing(v).direction * limit;
}

class PointMean {
 public:
  constexpr void add(Vec2 point) {
    x_ += point.x.raw;
    y_ += point.y.raw;
    ++count_;
  }
  constexpr bool empty() const { return count_ == 0; }
  /// Of at least one point.
  constexpr Vec2 value() const { return {{static_cast<i32>(x_ / count_)}, {static_cast<i32>(y_ / count_)}}; }

 private:
  i64 x_ = 0;
  i64 y_ = 0;
  i64 count_ = 0;
};

/// An axis-aligned box that includes its edges.
struct Box {
  Vec2 min;
  Vec2 max;

  static constexpr Box around(Vec2 centre, Fixed half_side) {
    return {centre - Vec2{half_side, half_side}, centre + Vec2{half_side, half_side}};
  }

  friend constexpr bool operator==(const Box&, const Box&) = default;
  constexpr Vec2 centre() const { return min + (max - min) / 2; }
  constexpr Vec2 nearest_to(Vec2 p) const {
    return {std::min(std::max(p.x, min.x), max.x), std::min(std::max(p.y, min.y), max.y)};
  }
  constexpr bool contains(Vec2 p) const { return nearest_to(p) == p; }
  constexpr bool overlaps(const Box& other) const {
    return min.x <= other.max.x && other.min.x <= max.x && min.y <= other.max.y && other.min.y <= max.y;
  }
  constexpr Box grown(Fixed margin) const { return {min - Vec2{margin, margin}, max + Vec2{margin, margin}}; }
};

}  // namespace muster::sim
