#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "sim/data/map.hpp"

namespace muster::sim {

// The grid benchmark formats of Moving AI. `source` names the text in errors. The readers throw `DataError`.

/// Bare terrain; `settle` adds starts and ore.
Map parse_moving_ai_map(std::string_view text, std::string_view source);
/// Keeps only the terrain, and writes all open ground alike.
std::string write_moving_ai_map(const Map& map);

/// A row of a scenario. Both tiles lie on the map, but either may be blocked.
struct PathQuery {
  Tile from;
  Tile to;
  /// The shortest length that the row states, in millionths of a tile.
  i64 length_millionths = 0;

  friend bool operator==(const PathQuery&, const PathQuery&) = default;
};

std::vector<PathQuery> parse_moving_ai_scenario(std::string_view text, std::string_view source, const Map& map);

}  // namespace muster::sim
