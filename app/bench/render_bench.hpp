#pragma once

#include "app/cli/command.hpp"
#include "sim/math/integers.hpp"

namespace muster::app {

struct RenderOptions {
  /// In the large battle. Half of them are selected and ordered.
  sim::i32 units = 100'000;
};

/// `muster bench render`: draw calls, the window's own time and frame rates, through the real battlefield and input.
ExitStatus bench_render(const RenderOptions& options, const GlobalOptions& global);

}  // namespace muster::app
