#pragma once

#include <vector>

#include "sim/space/passability.hpp"

namespace muster::sim {

/// Pulls a path straight: `corners` becomes nodes that each have a clear line to the next, with the same two ends.
void pull_straight(const Passability& passability, Girth girth, std::vector<Tile>& corners);

}  // namespace muster::sim
