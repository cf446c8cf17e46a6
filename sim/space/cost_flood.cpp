#include "sim/space/cost_flood.hpp"

namespace muster::sim {
namespace {

u8 exits_of(const Passability& ground, Tile tile) {
  const u8 room = ground.clearance(Girth::narrow, tile);
  if (room != 1) return room == 0 ? 0 : 0xff;
  u8 exits = 0;
  for (std::size_t way = 0; way < compass_steps.size(); ++way) {
    const Tile to = tile + compass_steps[way];
    if (ground.open(to) && ground.open({to.x, tile.y}) && ground.open({tile.x, to.y})) {
      exits |= static_cast<u8>(1U << way);
    }
  }
  return exits;
}

}  // namespace

CostFlood::CostFlood(const Passability& ground) {
  const TileRect bounds = ground.bounds();
  std::ranges::transform(compass_steps, offsets_.begin(), [&](Tile step) { return step.y * bounds.width() + step.x; });
  bounds.for_each([&](Tile tile) { exits_.push_back(exits_of(ground, tile)); });
  costs_.assign(exits_.size(), unreached);
}

void CostFlood::spread_from(i32 source) {
  costs_[source] = 0;
  bands_[0].push_back(source);
  for (i32 band = 0; !bands_[band % 3].empty() || !bands_[(band + 1) % 3].empty(); ++band) {
    for (const i32 tile : bands_[band % 3]) {
      if (costs_[tile] >= band * straight_cost) relax_neighbours(tile);
    }
    bands_[band % 3].clear();
  }
}

void CostFlood::relax_neighbours(i32 tile) {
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

void CostFlood::list_land_mass(i32 source, std::vector<i32>& tiles) {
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

bool CostFlood::leads_on(i32 tile, Compass way, std::vector<i32>& tiles) {
  const i32 next = tile + offsets_[static_cast<u8>(way)];
  if ((exits_[tile] >> static_cast<u8>(way) & 1) == 0 || costs_[next] != unreached) return false;
  costs_[next] = 0;
  tiles.push_back(next);
  return true;
}

}  // namespace muster::sim
