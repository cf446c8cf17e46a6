#include "sim/bot/walks.hpp"

#include "sim/space/cost_flood.hpp"

namespace muster::sim::bot {

Walks::Walks(const Passability& ground, Vec2 from)
    : bounds_(ground.bounds()), steps_(static_cast<std::size_t>(bounds_.width()) * bounds_.height(), unwalkable) {
  const Tile source = tile_at(from);
  if (!ground.open(source)) return;
  CostFlood flood(ground);
  flood.spread_from(source.y * bounds_.width() + source.x);
  for (i32 tile = 0; tile < std::ssize(steps_); ++tile) {
    if (flood.cost(tile) == CostFlood::unreached) continue;
    steps_[tile] = static_cast<u16>(std::min(flood.cost(tile) / straight_cost, unwalkable - 1));
  }
}

std::vector<Tile> Walks::route_to(Vec2 point) const {
  if (!length_to(tile_at(point))) return {};
  std::vector<Tile> route{tile_at(point)};
  for (;;) {
    const Tile here = route.back();
    Tile next = here;
    for (const Tile step : compass_steps) {
      if (length_to(here + step).value_or(unwalkable) < steps(next)) next = here + step;
    }
    if (next == here) break;
    route.push_back(next);
  }
  std::ranges::reverse(route);
  return route;
}

}  // namespace muster::sim::bot
