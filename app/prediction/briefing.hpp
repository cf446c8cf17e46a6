#pragma once

#include <variant>

#include "net/protocol/schedule.hpp"
#include "sim/simulation.hpp"

// All that a prediction learns of its match. Nothing flows the other way.
namespace muster::app {

/// A message of orders that this peer has submitted.
struct SentOrders {
  /// Counts them from 1.
  sim::u64 serial = 0;
  std::vector<sim::SeatCommand> commands;
  /// As it was submitted, so its `next_turn` carries the message.
  std::optional<net::Schedule> schedule;
};

/// A step of the room's stream, during a match.
struct ConfirmedStep {
  net::Tick turn = 0;
  /// The world's, after the step.
  sim::Tick tick = 0;
  /// Absent if it ran no tick.
  std::optional<std::vector<sim::SeatCommand>> commands;
  /// The match is neither paused nor healing.
  bool running = false;
  /// This peer's, while the match lasts.
  std::optional<sim::Seat> seat;

  // For whoever drives the `Participant` to fill in.
  /// The last `SentOrders::serial` that has run, or never will.
  sim::u64 orders_done = 0;
  std::optional<net::Schedule> schedule;
  /// The time that the step took.
  net::Duration cost{};
  /// Null if it has not changed, or the prediction wants none.
  std::shared_ptr<const sim::World> world;

  bool can_be_predicted() const { return seat && schedule && schedule->interval > net::Duration{}; }
};

struct PredictionSwitch {
  bool on = true;
};

struct Rematch {};

/// A `Simulation` is a twin of the match's, and comes before the match's first step.
using Briefing = std::variant<sim::Simulation, ConfirmedStep, SentOrders, PredictionSwitch, Rematch>;

}  // namespace muster::app
