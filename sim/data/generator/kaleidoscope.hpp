#pragma once

#include <vector>

#include "sim/data/symmetry.hpp"
#include "sim/math/random.hpp"

namespace muster::sim::generator {

/// The unit vector that is `part / whole` of a turn clockwise from the right. `part` is not negative.
Vec2 direction_at(i32 part, i32 whole);

/// Turned clockwise by the angle of the unit vector `turn`.
constexpr Vec2 turned(Vec2 point, Vec2 turn) { return turn * point.x + right_of(turn) * point.y; }

/// Gives each seat an image of everything. Points are measured from the middle of the map. A grid has exact symmetries
/// only for 2, 4 and 8 seats; other counts first take turns that are true to the nearest tile.
class Kaleidoscope {
 public:
  Kaleidoscope(i32 size, i32 seats, Random& random);

  i32 size() const { return size_; }
  TileRect bounds() const { return {0, 0, size_, size_}; }
  /// What the grid has exactly.
  Symmetry symmetry() const { return symmetry_; }
  /// The first is no turn.
  const std::vector<Vec2>& turns() const { return turns_; }
  /// Otherwise only the disc that fits in the map is alike for all.
  bool is_exact() const { return turns_.size() == 1; }
  std::size_t seats() const { return turns_.size() * moves_.size(); }

  /// Seat 0 has the point itself, and seat 1 one that is far from it.
  Vec2 image(Vec2 point, std::size_t seat) const;
  /// The same without the turns.
  Kaleidoscope exact_part() const;

  Vec2 point_at(Tile tile) const { return middle_of(tile) - middle(); }
  Tile tile_under(Vec2 point) const { return tile_at(point + middle()); }
  Tile corner_near(Vec2 point) const { return tile_under(point + Vec2{half_tile, half_tile}); }
  /// How far `point` is within the edge of what is alike for all.
  Fixed inset(Vec2 point) const;

 private:
  Vec2 middle() const { return corner_of({size_, size_}) / 2; }

  i32 size_;
  Symmetry symmetry_;
  std::span<const Isometry> moves_;
  std::vector<Vec2> turns_;
};

}  // namespace muster::sim::generator
