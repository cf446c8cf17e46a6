#include "sim/bot/geography.hpp"

#include "sim/space/cost_flood.hpp"

namespace muster::sim::bot {

Geography::Geography(const Map& map, Vec2 home)
    : home_(home),
      bounds_(map.bounds()),
      sectors_{0, 0, divide_rounding_up(map.width, sector_side), divide_rounding_up(map.height, sector_side)},
      steps_(map.terrain.size(), unwalkable) {
  CostFlood flood{Passability(map)};
  flood.spread_from(std::min(home.y.floor(), map.height - 1) * map.width + std::min(home.x.floor(), map.width - 1));
  for (i32 tile = 0; tile < std::ssize(steps_); ++tile) {
    if (flood.cost(tile) == CostFlood::unreached) continue;
    steps_[tile] = static_cast<u16>(std::min(flood.cost(tile) / straight_cost, unwalkable - 1));
  }
  sectors_.for_each([&](Tile sector) { spots_.push_back(choose_spot(map, sector)); });
}

std::optional<Tile> Geography::choose_spot(const Map& map, Tile sector) const {
  const TileRect tiles =
      TileRect::square({sector.x * sector_side, sector.y * sector_side}, sector_side).clipped_to(bounds_);
  const auto rank = [&](Tile tile) {
    return std::pair{!walk_to(tile), distance_squared(middle_of(tile), tiles.box().centre())};
  };
  std::optional<Tile> spot;
  tiles.for_each([&](Tile tile) {
    if (is_open(map.at(tile)) && (!spot || rank(tile) < rank(*spot))) spot = tile;
  });
  return spot;
}

std::vector<Tile> Geography::route_to(Vec2 point) const {
  if (!reachable(point)) return {};
  std::vector<Tile> route{tile_at(point)};
  for (;;) {
    const Tile here = route.back();
    Tile next = here;
    for (const Tile step : compass_steps) {
      if (walk_to(here + step).value_or(unwalkable) < steps(next)) next = here + step;
    }
    if (next == here) break;
    route.push_back(next);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace muster::sim::bot
