#pragma once

#include "sim/data/generator/layout.hpp"

namespace muster::sim::generator {

/// Bare terrain for `layout`, with all its open ground in one piece and nowhere less than three tiles wide.
Map draw_landscape(const Kaleidoscope& images, const Style& style, const Layout& layout, Random& random);

}  // namespace muster::sim::generator
