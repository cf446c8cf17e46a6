#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

/// `action` is valid. `action_id` is what a message's event carries, and `cause` is the seat that set it off.
void perform_action(Context& context, const TriggerAction& action, i32 action_id, Seat cause);

}  // namespace muster::sim
