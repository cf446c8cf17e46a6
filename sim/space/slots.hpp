#pragma once

#include <array>
#include <vector>

#include "sim/space/pathfinder.hpp"

namespace muster::sim {

/// The ground that one kind of unit can cover from where it is.
struct Domain {
  bool flies = false;
  Girth girth = Girth::narrow;
  /// Unused in the air.
  Region region = no_region;

  friend constexpr auto operator<=>(const Domain&, const Domain&) = default;
};

/// Finds places for units to stand, one to a node, and hands none out twice until it is cleared.
class SlotFinder {
 public:
  explicit SlotFinder(const TileRect& bounds);

  void clear();
  /// Adds the free nodes that are the shortest walk from `origin`, an open node, until `slots` has `count` or the
  /// region is full. Ties go by `forward`, so that armies facing each other get the same shape.
  void around(const Passability& passability, Domain domain, Tile origin, Vec2 forward, std::size_t count,
              std::vector<Vec2>& slots);
  /// Adds up to `count` places on the line and in ranks behind it, and returns how many a full rank holds.
  i32 on_line(const Pathfinder& pathfinder, Domain domain, Vec2 from, Vec2 to, Vec2 backward, std::size_t count,
              std::vector<Vec2>& slots);

 private:
  std::size_t index(Tile tile) const { return static_cast<std::size_t>(tile.y) * bounds_.right + tile.x; }
  TileRect nodes(Girth girth) const;
  bool is_free(Girth girth, Tile node) const;
  void take(Girth girth, Tile node);

  TileRect bounds_;
  /// A tile is taken while it holds `generation_`.
  std::vector<u16> taken_;
  u16 generation_ = 1;
  /// A flood counts down from `flood_start_`, which rises for each, so that older values always lose.
  std::vector<u32> flood_;
  u32 flood_start_ = 0;
  /// Nodes to visit, by their cost modulo the number of buckets.
  std::array<std::vector<Tile>, 32> buckets_;
};

}  // namespace muster::sim
