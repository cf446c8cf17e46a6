#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct NetBenchOptions {
  enum class Part : std::uint8_t { all, protocol, prediction };

  std::uint32_t seeds = 5;
  Part part = Part::all;
};

/// `muster bench net`: latency, stalls, traffic, recovery and prediction on the simulated network, each the worst of
/// all seeds.
ExitStatus bench_net(const NetBenchOptions& options, const GlobalOptions& global);

}  // namespace muster::app
