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

  /// With no sources yet. Keeps a reference to `ground`.
  WalkingDistances(const Passability& ground, Girth girth);

  /// Adds the open ones of `nodes` as sources, and returns how many nodes are now nearer to one than they were.
  std::size_t add_sources(const TileRect& nodes);

  u32 at(Tile node) const { return ground_->bounds().contains(node) ? distances_[index(node)] : unreachable; }
  u32 nearest_in(const TileRect& nodes) const;

 private:
  std::size_t index(Tile node) const { return static_cast<std::size_t>(node.y * ground_->bounds().right + node.x); }

  const Passability* ground_;
  Girth girth_;
  std::vector<u32> distances_;
};

}  // namespace muster::sim
