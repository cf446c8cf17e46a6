#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "sim/data/setup.hpp"

namespace muster::app {

/// How one order went, from the tick it was given until all was still.
struct MovementScore {
  /// Until the last unit was idle.
  double seconds = 0;
  /// Units that were still on their way when time ran out, or that stopped far from the goal.
  int left_behind = 0;
  /// From the last arrival to the last movement.
  double restless_seconds = 0;
  /// The deepest at rest, as a part of the diameter.
  double overlap_at_rest = 0;
  /// Of all the times that two units touched, the part in which they overlapped by more than half.
  double crushed = 0;
  /// For a lone unit: the distance walked over the shortest grid path.
  std::optional<double> detour;
};

struct MovementTrial {
  std::string_view name;
  /// `layout` seeds where units start and go. Only trials that cross a map use `map`.
  MovementScore (*run)(const std::shared_ptr<const sim::Rules>& rules, const sim::Map& map, sim::u64 layout);
};

std::span<const MovementTrial> movement_trials();

}  // namespace muster::app
