#include "sim/data/generator/fields.hpp"

namespace muster::sim::generator {
namespace {

constexpr i32 blend(i32 from, i32 to, i32 share) { return from + static_cast<i32>(i64{to - from} * share >> 16); }
constexpr i32 eased(i32 share) { return (Fixed{share} * Fixed{share} * (3_tiles - Fixed{share} * 2)).raw; }

/// Adds Perlin's gradient noise to a square of samples, on a lattice whose cells are `cell` samples wide.
void add_octave(std::vector<i32>& samples, i32 side, Fixed cell, i32 strength, Random& random) {
  const i32 step = (1_tiles / cell).raw;
  const i32 lattice = (Fixed{step} * side).ceil() + 3;
  std::vector<Tile> slopes(static_cast<std::size_t>(lattice) * lattice);
  for (Tile& slope : slopes) slope = {random.between(-strength, strength), random.between(-strength, strength)};
  const Tile shift{random.between(0, Fixed::one), random.between(0, Fixed::one)};

  i32* sample = samples.data();
  TileRect{0, 0, side, side}.for_each([&](Tile at) {
    const Vec2 point{{at.x * step + shift.x}, {at.y * step + shift.y}};
    const Tile corner = tile_at(point);
    const Vec2 within = point - corner_of(corner);
    const auto rise = [&](i32 x, i32 y) {
      const Tile slope = slopes[(corner.y + y) * lattice + corner.x + x];
      return (slope.x * (within.x.raw - x * Fixed::one) + slope.y * (within.y.raw - y * Fixed::one)) >> 8;
    };
    const i32 across = eased(within.x.raw);
    *sample++ +=
        blend(blend(rise(0, 0), rise(1, 0), across), blend(rise(0, 1), rise(1, 1), across), eased(within.y.raw));
  });
}

/// Between the four samples round `point`, which is moved onto the square if it is off it.
i32 sample_at(const std::vector<i32>& samples, i32 side, Vec2 point) {
  const Fixed last{(side - 1) * Fixed::one - 1};
  point = Box{{}, {last, last}}.nearest_to(point);
  const Tile corner = tile_at(point);
  const Vec2 within = point - corner_of(corner);
  const i32* const upper = &samples[corner.y * side + corner.x];
  return blend(blend(upper[0], upper[1], within.x.raw), blend(upper[side], upper[side + 1], within.x.raw),
               within.y.raw);
}

}  // namespace

Noise::Noise(const Kaleidoscope& images, u64 seed, i32 wavelength, i32 octaves)
    : side_(images.size() / 2 + 2), samples_(static_cast<std::size_t>(side_) * side_) {
  Random random(seed);
  std::vector<i32> plain(samples_.size());
  for (i32 octave = 0; octave < octaves; ++octave) {
    add_octave(plain, side_, Fixed::ratio(wavelength, 2 << octave), 620 >> octave, random);
  }
  // A sum over the images has no seams, and its spread grows as the root of their number.
  const Vec2 middle = corner_of({images.size(), images.size()}) / 4;
  for (std::size_t seat = 0; seat < images.seats(); ++seat) {
    const Vec2 across = images.image({1_tiles, {}}, seat);
    const Vec2 down = images.image({{}, 1_tiles}, seat);
    const Vec2 origin = middle - images.image(middle, seat);
    i32* sample = samples_.data();
    TileRect{0, 0, side_, side_}.for_each(
        [&](Tile at) { *sample++ += sample_at(plain, side_, origin + across * at.x + down * at.y); });
  }
  const auto spread = static_cast<i32>(square_root(images.seats() * 16 * 16));
  for (i32& sample : samples_) sample = sample * 16 / spread;
}

Fixed Noise::at(Tile tile) const { return {sample_at(samples_, side_, middle_of(tile) / 2)}; }

DiscDistances::DiscDistances(i32 size)
    : size_(size), distances_(static_cast<std::size_t>(row()) * row(), 2 * max_map_side * Fixed::one) {}

void DiscDistances::add(Tile middle, Fixed radius) {
  if (!TileRect{0, 0, size_, size_}.contains(middle)) return;
  i32& distance = distances_[index(middle)];
  distance = std::min(distance, -radius.raw);
}

// Two sweeps of a chamfer transform, with knight's moves to keep the discs round.
void DiscDistances::measure() {
  constexpr i32 diagonal = Fixed::ratio(1414, 1000).raw;
  constexpr i32 knight = Fixed::ratio(2236, 1000).raw;
  for (const std::ptrdiff_t way : {1, -1}) {
    for (i32 line = 0; line < size_; ++line) {
      i32* here = &distances_[index(way > 0 ? Tile{0, line} : Tile{size_ - 1, size_ - 1 - line})];
      for (i32 step = 0; step < size_; ++step, here += way) {
        const i32* const last_row = here - way * row();
        const i32* const row_before = last_row - way * row();
        const i32 by_side = std::min(here[-way], last_row[0]) + Fixed::one;
        const i32 by_corner = std::min(last_row[-1], last_row[1]) + diagonal;
        const i32 by_leap = std::min({last_row[-2], last_row[2], row_before[-1], row_before[1]}) + knight;
        *here = std::min({*here, by_side, by_corner, by_leap});
      }
    }
  }
}

}  // namespace muster::sim::generator
