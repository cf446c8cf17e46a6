#pragma once

#include <vector>

#include "sim/space/passability.hpp"

namespace muster::sim {

/// How far every node of a map is from the nearest of some sources, for laying out and judging maps.
class WalkingDistances {
 public:
  static constexpr u32 unreachable = 0xffff'ffff;
  /// The distance of a straight step. A diagonal one is 7, which is 1% short.
  static constexpr u32 per_tile = 5;

  /// With no sources yet, on `ground` as it is now.
  WalkingDistances(const Passability& ground, Girth girth);

  /// Adds the open ones of `nodes` as sources, and returns how many nodes are now nearer to one than they were. No walk
  /// goes further than `limit`.
  std::size_t add_sources(const TileRect& nodes, u32 limit = unreachable);

  u32 at(Tile node) const {
    const i32 distance = bounds_.contains(node) ? distances_[index(node)] : blocked_node;
    return distance == blocked_node || distance == unreached_node ? unreachable : static_cast<u32>(distance);
  }
  u32 nearest_in(const TileRect& nodes) const;
  /// A shortest walk from the nearest of `nodes` to a source, with both its ends; empty if there is none.
  std::vector<Tile> way_from(const TileRect& nodes) const;

 private:
  /// Less than any distance, so that no walk improves on it.
  static constexpr i32 blocked_node = -1;
  static constexpr i32 unreached_node = 0x7fff'ffff;

  /// There is a border of blocked nodes.
  std::size_t index(Tile node) const { return static_cast<u32>((node.y + 1) * (bounds_.right + 2) + node.x + 1); }

  TileRect bounds_;
  std::vector<i32> distances_;
};

}  // namespace muster::sim
