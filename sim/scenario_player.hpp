#pragma once

#include <vector>

#include "sim/data/scenario.hpp"
#include "sim/state/command_writer.hpp"
#include "sim/state/world.hpp"

namespace muster::sim {

/// Gives a scenario's orders as the commands that its seats would send.
class ScenarioPlayer {
 public:
  explicit ScenarioPlayer(Scenario scenario);

  /// For the step that starts from `world`. Call it for each step in turn.
  std::vector<SeatCommand> commands(const World& world);

  /// The ids that each army's members have at tick 0.
  const std::vector<std::vector<EntityId>>& armies() const { return armies_; }

 private:
  void write(const ScenarioOrder& timed, const World& world);

  Scenario scenario_;
  std::vector<std::vector<EntityId>> armies_;
  /// One for each seat.
  std::vector<CommandWriter> writers_;
  std::size_t next_order_ = 0;
};

}  // namespace muster::sim
