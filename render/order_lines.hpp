#pragma once

#include "render/pen.hpp"

namespace muster::render {

/// Adds lines along the orders of a sample of `selected`, rally points, and the range of a lone armed entity.
void add_order_lines(Sprites& sprites, const Pen& pen, const sim::PlayerView& view,
                     std::span<const sim::EntityId> selected);

}  // namespace muster::render
