#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct NetBenchOptions {
  std::uint32_t seeds = 5;
};

/// `muster bench net`: latency, stalls, traffic and recovery on the simulated network, each the worst of all seeds.
ExitStatus bench_net(const NetBenchOptions& options, const GlobalOptions& global);

}  // namespace muster::app
