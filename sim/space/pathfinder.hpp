#pragma once

#include <memory>
#include <vector>

#include "sim/space/path_search.hpp"
#include "sim/space/pull_straight.hpp"
#include "sim/space/regions.hpp"

namespace muster::sim {

/// Shortest paths and connected regions on the grid of each girth: 8 directions, no corner cutting.
/// Every answer, `work` included, depends only on the terrain and on what is blocked now, never on the changes
/// that led there. Const calls may run at once on several threads.
class Pathfinder {
 public:
  static constexpr u32 unlimited = 0xffff'ffff;

  /// `terrain` is the bare map and `current` the same with everything that stands on it.
  Pathfinder(const Passability& terrain, const Passability& current);
  /// For other things on the same terrain, which is far quicker.
  Pathfinder(const Pathfinder& same_terrain, const Passability& current);

  /// Call after the tiles of `changed` were blocked or opened in `current`.
  void repair(const Passability& current, const TileRect& changed);

  /// `node` may lie off the map.
  Region region(Girth girth, Tile node) const { return grid(girth).regions.at(node); }
  /// In nodes; 0 for `no_region`.
  u32 region_area(Girth girth, Region region) const { return grid(girth).regions.area(region); }
  /// The node of `region` that is nearest to `node` in a straight line; of several, the one nearest to `from`.
  /// For `no_region` it is `node` itself.
  Tile nearest_in_region(Girth girth, Region region, Tile node, Tile from) const {
    return grid(girth).regions.nearest(region, node, from);
  }

  /// Fills `corners` with the nodes where a shortest path turns, `from` and `to` included, or empties it.
  /// Gives up once it has done `work_limit` work.
  PathResult find(Girth girth, Tile from, Tile to, PathScratch& scratch, std::vector<Tile>& corners,
                  u32 work_limit = unlimited) const;

  bool operator==(const Pathfinder& other) const;

 private:
  struct Grid {
    Grid(const Passability& current, Girth girth) : jumps(current, girth), regions(current, girth) {}
    friend bool operator==(const Grid&, const Grid&) = default;

    JumpTable jumps;
    Regions regions;
  };

  const Grid& grid(Girth girth) const { return grids_[static_cast<u8>(girth)]; }

  std::shared_ptr<const Landmarks> landmarks_;
  std::array<Grid, 2> grids_;
};

}  // namespace muster::sim
