#include "sim/data/scenario_builder.hpp"

#include <fmt/format.h>

#include "sim/data/error.hpp"

namespace muster::sim {

ScenarioBuilder::ScenarioBuilder(std::shared_ptr<const Rules> rules, i32 width, i32 height)
    : ScenarioBuilder(std::move(rules), {.width = width,
                                         .height = height,
                                         .terrain = std::vector<Terrain>(static_cast<std::size_t>(width) * height)}) {}

ScenarioBuilder::ScenarioBuilder(std::shared_ptr<const Rules> rules, Map ground)
    : map(std::move(ground)), setup{.rules = std::move(rules), .mode = Mode::scenario} {}

void ScenarioBuilder::paint(const TileRect& area, Terrain terrain) {
  area.clipped_to(map.bounds()).for_each([&](Tile tile) { map.at(tile) = terrain; });
}

std::size_t ScenarioBuilder::add_army(Seat seat, std::string_view type, i32 count, const Box& area) {
  const auto found = setup.rules->find_type(type);
  if (!found) throw DataError(fmt::format("the rules have no \"{}\"", type));
  while (setup.seats.size() <= seat) {
    const auto next = static_cast<Seat>(setup.seats.size());
    setup.seats.push_back({.name = fmt::format("Seat {}", next), .team = next, .colour = next});
  }
  setup.armies.push_back({seat, *found, count, area});
  return setup.armies.size() - 1;
}

void ScenarioBuilder::add_order(std::size_t army, OrderKind kind, Vec2 to, Tick tick) {
  orders.push_back({.tick = tick, .army = army, .order = Order{.kind = kind, .to = to}});
}

Scenario ScenarioBuilder::build() const {
  auto whole = std::make_shared<Setup>(setup);
  whole->map = std::make_shared<Map>(map);
  return {std::move(whole), orders};
}

}  // namespace muster::sim
