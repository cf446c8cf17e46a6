#pragma once

#include "app/cli/command.hpp"
#include "sim/math/integers.hpp"

namespace muster::app {

struct EditorBenchOptions {
  /// On each map.
  sim::i32 strokes = 6;
};

/// `muster bench editor`: what a brush stroke and the live checks cost the window, on a small map and on the largest.
ExitStatus bench_editor(const EditorBenchOptions& options, const GlobalOptions& global);

}  // namespace muster::app
