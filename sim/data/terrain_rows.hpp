#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/data/map.hpp"
#include "sim/data/text.hpp"

namespace muster::sim {

struct TerrainLetter {
  char letter = 0;
  Terrain terrain = Terrain::grass;
};

/// Fills the terrain of `map`, whose size is set, from all the remaining lines: a row each, a letter for each tile.
void read_terrain_rows(LineReader& lines, std::span<const TerrainLetter> alphabet, Map& map);

/// Each row ends in a line break. Each kind of terrain gets its first letter in `alphabet`.
std::string write_terrain_rows(const Map& map, std::span<const TerrainLetter> alphabet);

}  // namespace muster::sim
