#pragma once

#include "sim/data/scenario.hpp"

namespace muster::sim {

/// Makes a scenario in code, for benchmarks and tests.
class ScenarioBuilder {
 public:
  /// On open ground.
  ScenarioBuilder(std::shared_ptr<const Rules> rules, i32 width, i32 height);
  ScenarioBuilder(std::shared_ptr<const Rules> rules, Map ground);

  void paint(const TileRect& area, Terrain terrain = Terrain::cliff);
  /// Returns the army's index. Throws `DataError` if the rules lack the type.
  std::size_t add_army(Seat seat, std::string_view type, i32 count, const Box& area);
  /// Orders are added in the order of their ticks.
  void add_order(std::size_t army, OrderKind kind, Vec2 to, Tick tick = 0);

  Map map;
  Setup setup;
  std::vector<ScenarioOrder> orders;

  Scenario build() const;
};

}  // namespace muster::sim
