#pragma once

#include <optional>
#include <vector>

#include "sim/space/passability.hpp"

namespace muster::sim {

/// Equal for nodes that can reach each other.
using Region = u32;
/// The region of a blocked node.
inline constexpr Region no_region = 0xffff'ffff;

/// Working memory for one search at a time. Nothing in it carries over to the next result.
class PathScratch {};

struct PathResult {
  bool found = false;
  /// Nodes expanded: the unit of search budgets.
  u32 work = 0;
};

/// Shortest paths and connected regions on the grid of each girth: 8 directions, no corner cutting.
/// Every answer, `work` included, depends only on the terrain and on what is blocked now, never on the changes
/// that led there. Const calls may run at once on several threads.
class Pathfinder {
 public:
  static constexpr u32 unlimited = 0xffff'ffff;

  /// `terrain` is the bare map and `current` the same with everything that stands on it.
  Pathfinder(const Passability& terrain, const Passability& current);

  /// Call after the tiles of `changed` were blocked or opened in `current`.
  void repair(const Passability& current, const TileRect& changed);

  /// `node` may lie off the map.
  Region region(Girth girth, Tile node) const;
  /// In nodes; 0 for `no_region`.
  u32 region_area(Girth girth, Region region) const;
  /// The node of `region` that is nearest to `node` in a straight line; of several, the one nearest to `from`.
  Tile nearest_in_region(Girth girth, Region region, Tile node, Tile from) const;

  /// Fills `corners` with the nodes where a shortest path turns, `from` and `to` included.
  /// Gives up once it has done `work_limit` work.
  PathResult find(Girth girth, Tile from, Tile to, PathScratch& scratch, std::vector<Tile>& corners,
                  u32 work_limit = unlimited) const;
};

/// Pulls a path straight: `corners` becomes nodes that each have a clear line to the next, with the same two ends.
void pull_straight(const Passability& passability, Girth girth, std::vector<Tile>& corners);

}  // namespace muster::sim
