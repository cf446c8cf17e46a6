#pragma once

#include <array>
#include <optional>
#include <vector>

#include "sim/data/map.hpp"

namespace muster::sim {

/// How wide a gap a ground unit needs: one tile or two. Each size walks its own grid of nodes. A narrow node is a
/// tile; wide node (x, y) is the four tiles from (x, y) to (x + 1, y + 1), and its middle is where they meet.
enum class Girth : u8 { narrow, wide };
inline constexpr std::array<Girth, 2> girths{Girth::narrow, Girth::wide};

constexpr Girth girth_of(Fixed radius) { return radius > half_tile ? Girth::wide : Girth::narrow; }

constexpr i32 side_of(Girth girth) { return girth == Girth::wide ? 2 : 1; }
constexpr Vec2 node_shift(Girth girth) { return girth == Girth::wide ? Vec2{half_tile, half_tile} : Vec2{}; }
constexpr Tile node_at(Girth girth, Vec2 point) { return tile_at(point - node_shift(girth)); }
constexpr Vec2 middle_of(Girth girth, Tile node) { return middle_of(node) + node_shift(girth); }

/// Which tiles can be walked on: the terrain, less whatever stands on it.
class Passability {
 public:
  static constexpr u8 max_clearance = 16;

  explicit Passability(const Map& map);

  TileRect bounds() const { return {0, 0, width_, height_}; }
  /// Nodes off the map are blocked.
  bool open(Girth girth, Tile node) const { return bounds().contains(node) && clearance(girth, node) != 0; }
  bool open(Tile tile) const { return open(Girth::narrow, tile); }
  /// King's moves to the nearest blocked node, up to `max_clearance`. `node` may lie one step off the map.
  u8 clearance(Girth girth, Tile node) const { return clearance_[static_cast<u8>(girth)][index(node)]; }

  /// `area` lies on open terrain.
  void set_blocked(const TileRect& area, bool blocked);

  /// Whether the line crosses only open nodes, and never slips between two that touch at a corner.
  bool line_is_clear(Girth girth, Vec2 from, Vec2 to) const { return !first_obstruction(girth, from, to); }
  /// `to` if the line is clear, otherwise the middle of the last open node on it.
  Vec2 furthest_along(Girth girth, Vec2 from, Vec2 to) const;
  /// Where a circle ends up that tries to move by `step`, which is no longer than its radius.
  Vec2 slide(Vec2 from, Vec2 step, Fixed radius) const {
    return clearance(Girth::narrow, tile_at(from + step)) >= 2 ? from + step : slide_by_wall(from, step, radius);
  }

  friend bool operator==(const Passability&, const Passability&) = default;

 private:
  std::size_t index(Tile node) const { return static_cast<u32>((node.y + 1) * (width_ + 2) + node.x + 1); }
  /// The last open node before the line meets a blocked one.
  std::optional<Tile> first_obstruction(Girth girth, Vec2 from, Vec2 to) const;
  Vec2 slide_by_wall(Vec2 from, Vec2 step, Fixed radius) const;
  void refresh(const TileRect& changed);
  void measure_clearance(Girth girth, const TileRect& area);

  i32 width_;
  i32 height_;
  std::array<std::vector<u8>, 2> clearance_;
};

}  // namespace muster::sim
