#pragma once

#include "app/match/summary.hpp"
#include "net/protocol/types.hpp"

namespace muster::app {

/// A battle on the simulated network with 5% loss. Each player gives three `RestlessOrders` a second.
struct PredictionTrial {
  std::string map = "four_lakes";
  sim::i32 players = 4;
  sim::i32 units = 4000;
  std::chrono::milliseconds round_trip{100};
  std::chrono::seconds length{20};
  bool prediction = true;
  sim::u64 seed = 1;
};

struct PredictionOutcome {
  /// Each the worst player's.
  Latency shown;
  Latency confirmed;
  /// Of the first player, in simulated time.
  double ticks_a_second = 0;
  /// Of a mean peer, for a second of the game.
  double cpu_ms = 0;
  double prediction_cpu_ms = 0;
  /// Of all players.
  PredictionTally tally;
};

PredictionOutcome run_trial(const PredictionTrial& trial);

}  // namespace muster::app
