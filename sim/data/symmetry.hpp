#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

/// One of the eight ways to lay a grid on a grid: x and y are swapped first, and the result is then flipped.
struct Isometry {
  bool swaps = false;
  bool flips_x = false;
  bool flips_y = false;

  friend constexpr bool operator==(Isometry, Isometry) = default;

  // `bounds` begins at [0, 0], and is the grid before the move.

  /// Of the corner at which four tiles meet, which is what a start names.
  constexpr Tile corner(Tile place, const TileRect& bounds) const {
    const Tile size = swaps ? Tile{bounds.bottom, bounds.right} : Tile{bounds.right, bounds.bottom};
    if (swaps) place = {place.y, place.x};
    return {flips_x ? size.x - place.x : place.x, flips_y ? size.y - place.y : place.y};
  }
  constexpr TileRect area(const TileRect& tiles, const TileRect& bounds) const {
    const Tile a = corner({tiles.left, tiles.top}, bounds);
    const Tile b = corner({tiles.right, tiles.bottom}, bounds);
    return {std::min(a.x, b.x), std::min(a.y, b.y), std::max(a.x, b.x), std::max(a.y, b.y)};
  }
  /// Of the top left tile of a square footprint.
  constexpr Tile footprint(Tile top_left, i32 side, const TileRect& bounds) const {
    const TileRect image = area(TileRect::square(top_left, side), bounds);
    return {image.left, image.top};
  }
  constexpr Tile tile(Tile at, const TileRect& bounds) const { return footprint(at, 1, bounds); }
};

inline constexpr Isometry flip_left_right{.flips_x = true};
inline constexpr Isometry flip_top_bottom{.flips_y = true};
inline constexpr Isometry turn_clockwise{.swaps = true, .flips_x = true};

enum class Symmetry : u8 {
  none,
  left_right,        ///< mirrored in the upright axis
  top_bottom,        ///< mirrored in the level axis
  both_axes,         ///< mirrored in both
  falling_diagonal,  ///< mirrored in the line from the top left corner to the bottom right
  rising_diagonal,   ///< mirrored in the line from the bottom left corner to the top right
  half_turn,
  quarter_turn,
  eight_ways,  ///< mirrored in both axes and both diagonals
};
inline constexpr std::array symmetries{Symmetry::none,      Symmetry::left_right,       Symmetry::top_bottom,
                                       Symmetry::both_axes, Symmetry::falling_diagonal, Symmetry::rising_diagonal,
                                       Symmetry::half_turn, Symmetry::quarter_turn,     Symmetry::eight_ways};

/// The first is the identity, and the second leads to the far side of the map.
std::span<const Isometry> isometries_of(Symmetry symmetry);

bool needs_square(Symmetry symmetry);
inline bool fits(Symmetry symmetry, const TileRect& bounds) {
  return !needs_square(symmetry) || bounds.width() == bounds.height();
}

// The images of something on a map of `bounds`, which `symmetry` must fit: itself first, and none twice.

std::vector<Tile> tile_images(Symmetry symmetry, Tile tile, const TileRect& bounds);
/// Top left tiles. Near an axis, images may overlap.
std::vector<Tile> footprint_images(Symmetry symmetry, Tile top_left, i32 side, const TileRect& bounds);
std::vector<TileRect> area_images(Symmetry symmetry, const TileRect& area, const TileRect& bounds);
/// The image of a start in the first row or column may be off the map.
std::vector<Tile> start_images(Symmetry symmetry, Tile start, const TileRect& bounds);

/// Whether the terrain, the starts and the objects all have `symmetry`. Owners, names and triggers do not count.
bool has_symmetry(const Map& map, const Rules& rules, Symmetry symmetry);
/// The one with the most images that `map` has.
Symmetry symmetry_of(const Map& map, const Rules& rules);

}  // namespace muster::sim
