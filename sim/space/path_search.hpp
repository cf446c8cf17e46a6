#pragma once

#include <vector>

#include "sim/space/jump_table.hpp"
#include "sim/space/landmarks.hpp"

namespace muster::sim {

struct PathResult {
  bool found = false;
  /// Nodes expanded: the unit of search budgets.
  u32 work = 0;
};

/// Working memory for one search at a time. Nothing in it carries over to the next result.
/// It grows with the largest search made, whatever the size of the map.
class PathScratch {
  friend class PathSearch;

  /// One arrival at a node. A cheaper arrival is a new visit, and marks the old one as beaten.
  struct Visit {
    Tile node;
    i32 cost;
    u32 parent;
    Compass way;
    bool beaten;
  };
  /// A cell of an open-addressed table from nodes to their best visits. It is empty unless `search` is the current one.
  struct Cell {
    u64 search = 0;
    u32 node = 0;
    u32 visit = 0;
  };

  std::vector<Visit> visits_;
  /// A heap of visits to expand: the estimate in the upper half, the visit's complement in the lower.
  std::vector<u64> frontier_;
  std::vector<Cell> cells_;
  u64 search_ = 0;
};

/// One A* search over jump points, between two nodes of the same region.
class PathSearch {
 public:
  PathSearch(const JumpTable& jumps, const Landmarks& landmarks, PathScratch& scratch, Tile goal)
      : jumps_(jumps), landmarks_(landmarks), scratch_(scratch), goal_(goal) {}

  PathResult run(Tile start, u32 work_limit, std::vector<Tile>& corners);

 private:
  using Visit = PathScratch::Visit;

  void expand(const Visit& visit);
  void scan_straight(Tile node, i32 cost, Compass way);
  void scan_diagonal(Tile node, i32 cost, Compass way);
  void arrive(Tile node, i32 cost, Compass way);
  /// Adds the visits from `first_new` on to the frontier, and takes out the lowest key.
  u64 choose_next(u32 first_new);
  PathScratch::Cell& cell_of(Tile node);
  void grow_cells();
  void trace(std::vector<Tile>& corners) const;

  const JumpTable& jumps_;
  const Landmarks& landmarks_;
  PathScratch& scratch_;
  Tile goal_;
  /// The visit being expanded.
  u32 current_ = 0;
};

}  // namespace muster::sim
