#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

Refusal apply_cheat(Context& context, const Cheat& cheat);

}  // namespace muster::sim
