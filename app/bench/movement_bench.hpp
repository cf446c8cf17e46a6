#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct MovementOptions {
  std::uint32_t layouts = 10;
  std::string map = "ring_valley";
};

/// `muster bench movement`: for each trial, the mean time and the worst of every other measure over all layouts.
ExitStatus bench_movement(const MovementOptions& options, const GlobalOptions& global);

}  // namespace muster::app
