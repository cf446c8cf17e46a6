#include "sim/scenario_player.hpp"

#include <algorithm>

#include "sim/simulation.hpp"

namespace muster::sim {

ScenarioPlayer::ScenarioPlayer(Scenario scenario)
    : scenario_(std::move(scenario)),
      writers_(scenario_.setup->seats.size(), CommandWriter(CommandWriter::Author::person)) {
  for (std::size_t army = 0; army < scenario_.setup->armies.size(); ++army) {
    armies_.push_back(army_members(*scenario_.setup, army));
  }
}

std::vector<SeatCommand> ScenarioPlayer::commands(const World& world) {
  const std::vector<ScenarioOrder>& orders = scenario_.orders;
  while (next_order_ < orders.size() && orders[next_order_].tick <= world.tick()) write(orders[next_order_++], world);

  std::vector<SeatCommand> commands;
  for (std::size_t seat = 0; seat < writers_.size(); ++seat) {
    for (Command& command : writers_[seat].take()) commands.push_back({static_cast<Seat>(seat), std::move(command)});
  }
  return commands;
}

void ScenarioPlayer::write(const ScenarioOrder& timed, const World& world) {
  CommandWriter& writer = writers_[scenario_.setup->armies[timed.army].seat];
  std::vector<EntityId> members = armies_[timed.army];
  for (const std::size_t army : timed.with_armies)
    members.insert(members.end(), armies_[army].begin(), armies_[army].end());
  constexpr Tick seen_at = 0;
  if (timed.stance) writer.add(members, seen_at, SetStance{.stance = *timed.stance});
  if (!timed.order) return;

  Order order = *timed.order;
  if (timed.target_army) {
    const std::vector<EntityId>& targets = armies_[*timed.target_army];
    const auto alive = std::ranges::find_if(targets, [&](EntityId id) { return world.find(id) != no_row; });
    if (alive == targets.end()) return;
    order.target = *alive;
  }
  writer.add(members, seen_at, order);
}

}  // namespace muster::sim
