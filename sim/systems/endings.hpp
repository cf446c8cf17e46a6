#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Puts a seat out of the match, and dooms all that it has.
void defeat(Context& context, Seat seat);

/// Does nothing once the match is over. `no_team` is a draw.
void end_match(Context& context, Team winner);

}  // namespace muster::sim
