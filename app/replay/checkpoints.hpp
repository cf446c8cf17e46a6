#pragma once

#include <map>

#include "sim/state/tables.hpp"

namespace muster::app {

/// States that a viewer has passed, kept so that going back in a huge match does not mean minutes from a keyframe.
class Checkpoints {
 public:
  explicit Checkpoints(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// When there is no room, those furthest from it go.
  void add(const sim::State& state);
  /// The last one up to `tick`, or null.
  const sim::State* find(sim::Tick tick) const;

 private:
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::map<sim::Tick, sim::State> states_;
};

}  // namespace muster::app
