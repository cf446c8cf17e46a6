#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Pays for a building and marks out its site. Returns `no_row` at the entity limit.
Row plan_site(Context& context, Seat seat, TypeId type, Tile top_left);

/// Refunds an unfinished building and removes it.
void abandon_site(Context& context, Row site);

}  // namespace muster::sim
