#pragma once

#include "sim/math/integers.hpp"

namespace muster::app {

/// What a prediction has done so far.
struct PredictionTally {
  sim::u64 frames = 0;
  /// The ticks by which each frame was ahead, summed.
  sim::u64 depths = 0;
  /// Ticks simulated, for the first time or again.
  sim::u64 steps = 0;
  sim::u64 rebuilds = 0;
  /// A correction is one unit in sight that one rebuild put elsewhere.
  sim::u64 corrections = 0;
  /// Those as long as the unit could travel in twice the depth, or longer.
  sim::u64 long_corrections = 0;
  double corrected_tiles = 0;

  double mean_depth() const { return frames == 0 ? 0 : static_cast<double>(depths) / static_cast<double>(frames); }
  double mean_correction_tiles() const {
    return corrections == 0 ? 0 : corrected_tiles / static_cast<double>(corrections);
  }
};

struct PredictionStatus {
  enum class State : sim::u8 {
    idle,  ///< there is nothing to gain: no seat, or no other peer to wait for
    off,
    ahead,
    shortened,
    too_costly,
  };

  State state = State::idle;
  /// Ticks ahead of the confirmed world.
  sim::u32 depth = 0;
  /// Of a frame, smoothed.
  float cost_ms = 0;
  PredictionTally tally;
};

}  // namespace muster::app
