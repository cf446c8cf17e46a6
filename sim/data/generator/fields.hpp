#pragma once

#include <vector>

#include "sim/data/generator/kaleidoscope.hpp"

namespace muster::sim::generator {

/// Smooth random levels over a map, alike at every image of a point. Two thirds are between -1/2 and 1/2.
class Noise {
 public:
  /// Its largest features are about `wavelength` tiles apart, and each further octave adds some of half the size.
  Noise(const Kaleidoscope& images, u64 seed, i32 wavelength, i32 octaves);

  Fixed at(Tile tile) const;

 private:
  /// Samples are two tiles apart, on the corners of tiles.
  i32 side_;
  std::vector<i32> samples_;
};

/// For each tile, the distance to the nearest edge of some discs: negative within one.
class DiscDistances {
 public:
  explicit DiscDistances(i32 size);

  /// One that is centred off the map is left out.
  void add(Tile middle, Fixed radius);
  /// Call once, after all are added.
  void measure();
  Fixed at(Tile tile) const { return {distances_[index(tile)]}; }

 private:
  static constexpr i32 border = 2;

  std::size_t index(Tile tile) const { return static_cast<u32>((tile.y + border) * row() + tile.x + border); }
  i32 row() const { return size_ + 2 * border; }

  i32 size_;
  std::vector<i32> distances_;
};

}  // namespace muster::sim::generator
