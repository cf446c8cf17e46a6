#pragma once

#include "sim/data/generator/layout.hpp"

namespace muster::sim::generator {

/// Puts starts, boulders, ore and crates on the landscape of `layout`. Returns whether the map then passes the survey
/// with no problem and no warning, and with the same ore for every start.
bool furnish(Map& map, const Kaleidoscope& images, const Layout& layout, const Rules& rules, Random& random);

}  // namespace muster::sim::generator
