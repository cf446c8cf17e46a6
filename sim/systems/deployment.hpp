#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Fills an empty world with all that stands on the map at tick 0, and prepares the pathfinder.
/// Throws `DataError` if the bases or armies do not fit.
void deploy(Context& context);

}  // namespace muster::sim
