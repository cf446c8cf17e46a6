#pragma once

#include <deque>

#include "app/prediction/briefing.hpp"

namespace muster::app {

/// The confirmed world, run ahead with this peer's pending orders and none of the others'.
class Guess {
 public:
  explicit Guess(sim::Simulation twin) : simulation_(std::move(twin)) {}

  void expect(SentOrders orders);
  void confirm(const ConfirmedStep& step);

  /// Whether its ticks had the commands that have since been confirmed, or are now expected.
  bool holds() const;
  /// Goes back to the world of the last step.
  void rebuild(const sim::World& confirmed);
  /// Returns how many ticks that took.
  sim::u32 run_to(sim::Tick tick);

  const sim::World& world() const { return simulation_.world(); }
  /// The tick that has this turn of the stream, unless there is a pause first.
  sim::i64 tick_of(net::Tick turn) const { return sim::i64{turn} - turn_ + confirmed_; }
  /// Of the first pending orders after `serial`.
  std::optional<sim::Tick> due_after(sim::u64 serial) const;
  /// The serial of the last orders that it includes, while it `holds`.
  sim::u64 orders_included() const;

 private:
  struct Pending {
    sim::u64 serial = 0;
    net::Tick turn = 0;
    std::vector<sim::SeatCommand> commands;
  };

  sim::Tick due(const Pending& orders) const;
  std::vector<sim::SeatCommand> expected_at(sim::Tick tick) const;

  sim::Simulation simulation_;
  // Of the last step.
  net::Tick turn_ = 0;
  sim::Tick confirmed_ = 0;
  bool running_ = false;
  sim::u64 orders_done_ = 0;

  std::deque<Pending> pending_;
  /// The commands of each tick that it is ahead.
  std::deque<std::vector<sim::SeatCommand>> guessed_;
  bool refuted_ = true;
};

}  // namespace muster::app
