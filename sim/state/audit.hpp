#pragma once

#include "sim/state/world.hpp"

namespace muster::sim {

/// Checks that a state from outside, with its setup, is safe to derive from and step. Throws `DataError`.
void audit(const World& world);

}  // namespace muster::sim
