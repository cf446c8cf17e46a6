#pragma once

#include <string>

#include "app/cli/command.hpp"
#include "sim/math/integers.hpp"

namespace muster::app {

struct ReplayBenchOptions {
  sim::i32 units = 2000;
  sim::u32 minutes = 60;
  std::string map = "ring_valley";
  /// If empty, the replay is removed at the end.
  std::filesystem::path record;
};

/// `muster bench replay`: records a war that never ends, and measures the file and the dearest seeks in it.
ExitStatus bench_replay(const ReplayBenchOptions& options, const GlobalOptions& global);

}  // namespace muster::app
