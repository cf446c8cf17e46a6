#pragma once

#include <string>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::app {

/// The bytes of a picture of the terrain, the objects and the starts, at a whole number of pixels a tile.
std::string map_preview_png(const sim::Map& map, const sim::Rules& rules);

}  // namespace muster::app
