#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

/// How far from a start a deposit still counts as its own, in tiles walked.
inline constexpr i32 home_reach = 32;

struct StartSurvey {
  /// In tiles, to each start, with every obstacle standing; nothing where that leaves no way.
  std::vector<std::optional<i32>> walks;
  /// In the deposits that this start reaches before any other: those within `home_reach`, and all of them.
  i64 home_ore = 0;
  i64 nearest_ore = 0;
};

struct MapSurvey {
  i32 open_tiles = 0;
  std::vector<StartSurvey> starts;
  /// What makes the map unplayable.
  std::vector<std::string> problems;
  /// What makes it unfair or awkward.
  std::vector<std::string> warnings;
};

/// Judges whether a skirmish on `map` can be played, and how fair it is.
MapSurvey survey(const Map& map, const Rules& rules);

}  // namespace muster::sim
