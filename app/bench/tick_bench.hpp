#pragma once

#include <string>

#include "app/bench/workloads.hpp"
#include "app/cli/command.hpp"

namespace muster::app {

struct TickOptions {
  const Workload* workload = nullptr;
  sim::i32 units = 4000;
  sim::u32 threads = 1;
  std::string map = "ring_valley";
  /// For the economy: how long the bots play before the clock starts.
  sim::u32 minutes = 20;
};

/// `muster bench clash` and its like: times 30 game-seconds, with a checksum every tick.
ExitStatus bench_workload(const TickOptions& options, const GlobalOptions& global);

/// `muster bench evidence`: times the clash with a bare checksum, and with all that a match keeps in case of a desync.
ExitStatus bench_evidence(const TickOptions& options, const GlobalOptions& global);

/// `muster bench economy`: the same for a game of hard bots, one for each start, their thinking included.
ExitStatus bench_economy(const TickOptions& options, const GlobalOptions& global);

}  // namespace muster::app
