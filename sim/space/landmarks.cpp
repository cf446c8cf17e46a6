#include "sim/space/landmarks.hpp"

#include "sim/space/cost_flood.hpp"

namespace muster::sim {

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
