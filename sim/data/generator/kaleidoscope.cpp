#include "sim/data/generator/kaleidoscope.hpp"

namespace muster::sim::generator {
namespace {

Symmetry pick_symmetry(i32 size, i32 seats, Random& random) {
  using enum Symmetry;
  constexpr std::array duel_mirrors{left_right, top_bottom, falling_diagonal, rising_diagonal};
  // On an odd size, no deposit could lie evenly across an axis.
  if (size % 2 == 0 && random.below(3) == 0) {
    if (seats == 2) return duel_mirrors[random.below(duel_mirrors.size())];
    if (seats == 4) return both_axes;
    if (seats == 8) return eight_ways;
  }
  return seats % 4 == 0 ? quarter_turn : seats % 2 == 0 ? half_turn : none;
}

}  // namespace

Vec2 direction_at(i32 part, i32 whole) {
  constexpr i64 one = i64{1} << 30;
  constexpr i64 half_pi = 1'686'629'713;
  const i64 angle = half_pi * (4 * part % whole) / whole;
  // The series of e^(i angle), whose terms take the four directions in turn.
  std::array<i64, 4> sums{};
  for (i64 power = 0, term = one; term != 0; term = term * angle / one / ++power) sums[power % 4] += term;
  Vec2 direction{Fixed::ratio(sums[0] - sums[2], one), Fixed::ratio(sums[1] - sums[3], one)};
  for (i32 quarter = 0; quarter < 4 * part / whole % 4; ++quarter) direction = right_of(direction);
  return direction;
}

Kaleidoscope::Kaleidoscope(i32 size, i32 seats, Random& random)
    : size_(size), symmetry_(pick_symmetry(size, seats, random)), moves_(isometries_of(symmetry_)) {
  const i32 stride = seats % 2 == 0 ? 1 : seats / 2;
  for (i32 turn = 0; turn < seats / std::ssize(moves_); ++turn) turns_.push_back(direction_at(turn * stride, seats));
}

Vec2 Kaleidoscope::image(Vec2 point, std::size_t seat) const {
  if (seat >= moves_.size()) point = turned(point, turns_[seat / moves_.size()]);
  const Isometry move = moves_[seat % moves_.size()];
  if (move.swaps) point = {point.y, point.x};
  return {move.flips_x ? -point.x : point.x, move.flips_y ? -point.y : point.y};
}

Kaleidoscope Kaleidoscope::exact_part() const {
  Kaleidoscope part = *this;
  part.turns_.resize(1);
  return part;
}

Fixed Kaleidoscope::inset(Vec2 point) const {
  return middle().x - (is_exact() ? std::max(abs(point.x), abs(point.y)) : bearing(point).distance);
}

}  // namespace muster::sim::generator
