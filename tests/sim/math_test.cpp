#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include <cmath>
#include <numbers>

#include "sim/limits.hpp"
#include "sim/math/angle.hpp"
#include "sim/math/random.hpp"
#include "sim/math/tile.hpp"

namespace muster::sim {
namespace {

Fixed any_fixed(i32 tiles) {
  return {*rc::gen::resize(100, rc::gen::inRange(-tiles * Fixed::one, tiles * Fixed::one))};
}

/// From tiny to the width of the largest map.
Vec2 any_vector() {
  return Vec2{any_fixed(max_map_side), any_fixed(max_map_side)} / (1 << *rc::gen::resize(100, rc::gen::inRange(0, 18)));
}

RC_GTEST_PROP(Fixed, ProductIsTheWideProductRoundedTowardZero, ()) {
  const Fixed a = any_fixed(max_map_side);
  const Fixed b = any_fixed(31);
  RC_ASSERT((a * b).raw == std::trunc(static_cast<long double>(a.raw) * b.raw / Fixed::one));
  RC_ASSERT((-a * b).raw == -(a * b).raw);
}

RC_GTEST_PROP(Fixed, QuotientIsTheWideQuotientRoundedTowardZero, ()) {
  const Fixed a = any_fixed(max_map_side);
  const Fixed b = any_fixed(max_map_side);
  RC_PRE(abs(b) > Fixed::ratio(1, 16));
  RC_ASSERT((a / b).raw == std::trunc(static_cast<long double>(a.raw) * Fixed::one / b.raw));
}

RC_GTEST_PROP(Fixed, FloorAndCeilAgreeWithTheReals, ()) {
  const Fixed a = any_fixed(max_map_side);
  RC_ASSERT(a.floor() == std::floor(a.raw / 65536.0));
  RC_ASSERT(a.ceil() == std::ceil(a.raw / 65536.0));
}

RC_GTEST_PROP(Integers, SquareRootRoundsDown, (u64 value)) {
  const u64 root = square_root(value);
  RC_ASSERT(root * root <= value);
  RC_ASSERT(value - root * root <= 2 * root);
}

TEST(Integers, SquareRootIsExactAtTheEnds) {
  EXPECT_EQ(square_root(0), 0U);
  EXPECT_EQ(square_root(1), 1U);
  EXPECT_EQ(square_root(3), 1U);
  EXPECT_EQ(square_root(4), 2U);
  EXPECT_EQ(square_root(~u64{0}), 0xffff'ffffU);
}

RC_GTEST_PROP(Integers, ShiftRoundsAsDivisionDoes, (i32 value)) {
  const int bits = *rc::gen::inRange(0, 31);
  RC_ASSERT(shift_toward_zero(value, bits) == value / (i64{1} << bits));
}

RC_GTEST_PROP(Vec2, BearingIsCloseToTheReals, ()) {
  const Vec2 v = any_vector();
  RC_PRE(v != Vec2{});
  const double real_length = std::hypot(v.x.raw, v.y.raw);
  const Bearing found = bearing(v);
  RC_ASSERT(std::abs(found.distance.raw - real_length) <= real_length * 0.0003 + 1);
  RC_ASSERT(std::abs(found.direction.x.raw / 65536.0 - v.x.raw / real_length) <= 0.0003);
  RC_ASSERT(length(v).raw == std::floor(real_length));
  RC_ASSERT(bearing(-v).direction == -found.direction);
}

TEST(Vec2, ZeroHasNoBearing) {
  EXPECT_EQ(bearing({}).direction, Vec2{});
  EXPECT_EQ(bearing({}).distance, Fixed{});
}

RC_GTEST_PROP(Angle, IsWithinATenthOfADegreeAndMirrors, ()) {
  const Vec2 v = any_vector();
  RC_PRE(v != Vec2{});
  const double real_turns = std::atan2(v.y.raw, v.x.raw) / (2 * std::numbers::pi);
  RC_ASSERT(std::abs(std::remainder(angle_of(v).raw / 65536.0 - real_turns, 1.0)) * 360 <= 0.11);
  RC_ASSERT(angle_of(-v).raw == static_cast<u16>(angle_of(v).raw + Angle::full_turn / 2));
  RC_ASSERT(angle_of({v.x, -v.y}).raw == static_cast<u16>(-angle_of(v).raw));
}

TEST(Angle, TurnsTheShorterWayWithoutOvershooting) {
  EXPECT_EQ(turned_toward({100}, {65000}, 200), Angle{65436});
  EXPECT_EQ(turned_toward({100}, {150}, 200), Angle{150});
}

TEST(Random, CoversItsRangeEvenly) {
  Random random(7);
  std::array<i32, 5> counts{};
  for (i32 draw = 0; draw < 10'000; ++draw) ++counts.at(random.between(-2, 2) + 2);
  for (const i32 count : counts) EXPECT_NEAR(count, 2000, 150);
}

TEST(Box, ThinBoxAcrossAWideOneOverlapsIt) {
  EXPECT_TRUE((TileRect{0, 4, 10, 5}.box().overlaps(TileRect{4, 0, 6, 10}.box())));
  EXPECT_FALSE((TileRect{0, 0, 2, 2}.box().overlaps(TileRect{3, 0, 6, 10}.box())));
}

}  // namespace
}  // namespace muster::sim
