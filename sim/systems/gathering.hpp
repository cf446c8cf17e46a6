#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Sets a worker mining the nearest deposit that it can reach, if there is one close by. Otherwise its task ends.
void gather_near(Context& context, Row worker, Vec2 place);

}  // namespace muster::sim
