#include "sim/space/landmarks.hpp"

#include <limits>

namespace muster::sim {
namespace {

/// Dijkstra's algorithm over tile numbers. No step is cheaper than `straight_cost`, so tiles whose costs lie in one
/// band of that width cannot improve each other, and three rotating lists do the work of a heap.
class CostFlood {
 public:
  static constexpr i32 unreached = std::numeric_limits<i32>::max();

  explicit CostFlood(const Passability& terrain) {
    const TileRect bounds = terrain.bounds();
    for (std::size_t way = 0; way < 8; ++way)
      offsets_[way] = compass_steps[way].y * bounds.width() + compass_steps[way].x;
    bounds.for_each([&](Tile tile) { exits_.push_back(exits_of(terrain, tile)); });
    costs_.assign(exits_.size(), unreached);
  }

  bool has_exit(i32 tile) const { return exits_[tile] != 0; }
  /// Stays `unreached` for the tiles of other land masses than those flooded so far.
  i32 cost(i32 tile) const { return costs_[tile]; }
  void forget(i32 tile) { costs_[tile] = unreached; }

  void spread_from(i32 source) {
    costs_[source] = 0;
    bands_[0].push_back(source);
    for (i32 band = 0; !bands_[band % 3].empty() || !bands_[(band + 1) % 3].empty(); ++band) {
      for (const i32 tile : bands_[band % 3]) {
        if (costs_[tile] >= band * straight_cost) relax_neighbours(tile);
      }
      bands_[band % 3].clear();
    }
  }

  /// The tiles that can be reached from `source`, which has not been flooded yet. Leaves their costs at 0.
  void list_land_mass(i32 source, std::vector<i32>& tiles) {
    tiles.assign(1, source);
    costs_[source] = 0;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
      // Whole rows at a time, so that later passes over the list read memory in order.
      for (i32 tile = tiles[i]; leads_on(tile, Compass::east, tiles);) ++tile;
      for (i32 tile = tiles[i]; leads_on(tile, Compass::west, tiles);) --tile;
      leads_on(tiles[i], Compass::south, tiles);
      leads_on(tiles[i], Compass::north, tiles);
    }
  }

 private:
  static u8 exits_of(const Passability& terrain, Tile tile) {
    const u8 room = terrain.clearance(Girth::narrow, tile);
    if (room != 1) return room == 0 ? 0 : 0xff;
    u8 exits = 0;
    for (std::size_t way = 0; way < 8; ++way) {
      const Tile to = tile + compass_steps[way];
      if (terrain.open(to) && terrain.open({to.x, tile.y}) && terrain.open({tile.x, to.y})) {
        exits |= static_cast<u8>(1U << way);
      }
    }
    return exits;
  }

  bool leads_on(i32 tile, Compass way, std::vector<i32>& tiles) {
    const i32 next = tile + offsets_[static_cast<u8>(way)];
    if ((exits_[tile] >> static_cast<u8>(way) & 1) == 0 || costs_[next] != unreached) return false;
    costs_[next] = 0;
    tiles.push_back(next);
    return true;
  }

  void relax_neighbours(i32 tile) {
    const i32 here = costs_[tile];
    for (u32 exits = exits_[tile]; exits != 0; exits &= exits - 1) {
      const int way = std::countr_zero(exits);
      const i32 next = tile + offsets_[way];
      const i32 cost = here + (is_diagonal(static_cast<Compass>(way)) ? diagonal_cost : straight_cost);
      const i32 before = costs_[next];
      if (cost >= before) continue;
      costs_[next] = cost;
      if (cost / straight_cost != before / straight_cost) bands_[cost / straight_cost % 3].push_back(next);
    }
  }

  std::array<i32, 8> offsets_{};
  /// A bit for each way that a tile can be left.
  std::vector<u8> exits_;
  std::vector<i32> costs_;
  std::array<std::vector<i32>, 3> bands_;
};

}  // namespace

Landmarks::Landmarks(const Passability& terrain)
    : width_(terrain.bounds().width()), costs_(static_cast<std::size_t>(width_) * terrain.bounds().height()) {
  CostFlood flood(terrain);
  std::vector<i32> land_mass;
  for (i32 first = 0; first < std::ssize(costs_); ++first) {
    if (!flood.has_exit(first) || flood.cost(first) != CostFlood::unreached) continue;
    flood.list_land_mass(first, land_mass);
    // The first tile lies on the rim. Each later landmark is the tile furthest from all before it.
    i32 landmark = first;
    for (std::size_t i = 0; i < count; ++i) {
      for (const i32 tile : land_mass) flood.forget(tile);
      flood.spread_from(landmark);
      i32 furthest = 0;
      for (const i32 tile : land_mass) {
        auto& costs = costs_[tile].to;
        costs[i] = flood.cost(tile);
        const i32 nearest = *std::min_element(costs.begin(), costs.begin() + static_cast<std::ptrdiff_t>(i) + 1);
        if (nearest <= furthest) continue;
        furthest = nearest;
        landmark = tile;
      }
    }
  }
}

}  // namespace muster::sim
