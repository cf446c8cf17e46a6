#include "app/prediction/guess.hpp"

#include <algorithm>
#include <utility>

namespace muster::app {

void Guess::expect(SentOrders orders) {
  if (!orders.schedule) return;
  pending_.push_back({orders.serial, orders.schedule->next_turn, std::move(orders.commands)});
}

void Guess::confirm(const ConfirmedStep& step) {
  if (step.commands) {
    // A heal, or getting back into the room, changes the world without a command.
    const bool follows = running_ && step.turn == turn_ + 1 && step.tick == confirmed_ + 1;
    refuted_ = refuted_ || !follows || guessed_.empty() || guessed_.front() != *step.commands;
    if (!guessed_.empty()) guessed_.pop_front();
  }
  if (step.commands || step.world) confirmed_ = step.tick;
  turn_ = step.turn;
  running_ = step.running;
  orders_done_ = step.orders_done;
  std::erase_if(pending_, [&](const Pending& orders) { return orders.serial <= orders_done_; });
}

bool Guess::holds() const {
  sim::Tick tick = confirmed_;
  return !refuted_ &&
         std::ranges::all_of(guessed_, [&](const auto& commands) { return commands == expected_at(++tick); });
}

void Guess::rebuild(const sim::World& confirmed) {
  simulation_.become(confirmed);
  guessed_.clear();
  refuted_ = false;
}

sim::u32 Guess::run_to(sim::Tick tick) {
  sim::SerialExecutor executor;
  sim::u32 steps = 0;
  for (; world().tick() < tick; ++steps)
    simulation_.step(guessed_.emplace_back(expected_at(world().tick() + 1)), executor);
  return steps;
}

std::optional<sim::Tick> Guess::due_after(sim::u64 serial) const {
  const auto orders = std::ranges::upper_bound(pending_, serial, {}, &Pending::serial);
  return orders == pending_.end() ? std::nullopt : std::optional{due(*orders)};
}

sim::u64 Guess::orders_included() const {
  sim::u64 serial = orders_done_;
  for (const Pending& orders : pending_) {
    if (due(orders) <= world().tick()) serial = orders.serial;
  }
  return serial;
}

// Orders whose turn has passed without them, as when an agreement voids it, may come with any step.
sim::Tick Guess::due(const Pending& orders) const {
  return static_cast<sim::Tick>(std::max<sim::i64>(tick_of(orders.turn), confirmed_ + 1));
}

std::vector<sim::SeatCommand> Guess::expected_at(sim::Tick tick) const {
  std::vector<sim::SeatCommand> commands;
  for (const Pending& orders : pending_) {
    if (due(orders) == tick) commands.append_range(orders.commands);
  }
  return commands;
}

}  // namespace muster::app
