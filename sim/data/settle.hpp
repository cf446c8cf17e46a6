#pragma once

#include "sim/data/map.hpp"

namespace muster::sim {

/// Gives bare terrain as many starts as fit, up to `max_seats`, and ore at each and between them. All starts can reach
/// each other, and each is as far as it can be from those before it. The terrain stays as it is.
void settle(Map& map);

}  // namespace muster::sim
