#pragma once

#include <limits>
#include <vector>

#include "sim/space/compass.hpp"
#include "sim/space/passability.hpp"

namespace muster::sim {

/// Dijkstra's algorithm over the narrow grid, whose tiles it numbers row after row. No step is cheaper than
/// `straight_cost`, so tiles whose costs lie in one band of that width cannot improve each other, and three rotating
/// lists do the work of a heap.
class CostFlood {
 public:
  static constexpr i32 unreached = std::numeric_limits<i32>::max();

  explicit CostFlood(const Passability& ground);

  bool has_exit(i32 tile) const { return exits_[tile] != 0; }
  i32 cost(i32 tile) const { return costs_[tile]; }
  void forget(i32 tile) { costs_[tile] = unreached; }

  /// Gives a cost to each tile of the source's land mass, all of which must be unreached.
  void spread_from(i32 source);
  /// Lists the tiles of the source's land mass, all of which must be unreached, and leaves their costs at 0.
  void list_land_mass(i32 source, std::vector<i32>& tiles);

 private:
  /// Adds the tile beyond `tile` to `tiles`, if it can be stepped to and is new.
  bool leads_on(i32 tile, Compass way, std::vector<i32>& tiles);
  void relax_neighbours(i32 tile);

  std::array<i32, 8> offsets_{};
  /// A bit for each way that a tile can be left.
  std::vector<u8> exits_;
  std::vector<i32> costs_;
  std::array<std::vector<i32>, 3> bands_;
};

}  // namespace muster::sim
