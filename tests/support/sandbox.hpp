#pragma once

#include <algorithm>
#include <string>

#include "sim/player_view.hpp"
#include "sim/simulation.hpp"

namespace muster::sim {

/// A skirmish of two seats on open grass, 96 tiles a side. Seat 0 starts at (16, 16) and seat 1 at (80, 80).
struct SandboxPlan {
  SandboxPlan() {
    map.name = "Sandbox";
    map.width = map.height = 96;
    map.terrain.assign(std::size_t{96} * 96, Terrain::grass);
    map.starts = {{16, 16}, {80, 80}};
  }

  Map map;
  std::string rules{standard_rules_text()};
  Setup setup{.seats = {{.name = "Ada"}, {.name = "Bob", .team = 1, .start = 1, .colour = 1}}};
};

/// Runs a plan, for tests of what a player sees and does as seat 0.
class Sandbox {
 public:
  explicit Sandbox(SandboxPlan plan) : simulation_(setup_of(std::move(plan))) {}

  const World& world() const { return simulation_.world(); }
  std::span<const Event> events() const { return simulation_.events(); }
  PlayerView view() const { return {world(), Seat{0}}; }
  TypeId type(std::string_view name) const { return world().rules().find_type(name).value(); }

  /// Whatever the fog, by id.
  std::vector<EntityView> all(std::string_view type_name, Seat seat = 0) const {
    std::vector<EntityView> found;
    PlayerView{world(), std::nullopt}.for_each([&](const EntityView& entity) {
      if (entity.type == type(type_name) && entity.seat() == seat) found.push_back(entity);
    });
    std::ranges::sort(found, {}, &EntityView::id);
    return found;
  }
  EntityView first(std::string_view type_name, Seat seat = 0) const { return all(type_name, seat).at(0); }

  void step(std::span<const Command> commands = {}) {
    std::vector<SeatCommand> turn;
    for (const Command& command : commands) turn.push_back({0, command});
    SerialExecutor executor;
    simulation_.step(turn, executor);
  }

 private:
  static std::shared_ptr<const Setup> setup_of(SandboxPlan plan) {
    plan.setup.map = std::make_shared<const Map>(std::move(plan.map));
    plan.setup.rules = std::make_shared<const Rules>(parse_rules(plan.rules, "rules"));
    return std::make_shared<const Setup>(std::move(plan.setup));
  }

  Simulation simulation_;
};

}  // namespace muster::sim
