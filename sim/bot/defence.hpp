#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// Sends enough of the nearest fighters against each raid on the team's buildings, and takes them out of `available`.
/// Returns whether a raid is too strong to beat with ease.
bool defend(Situation& situation, std::vector<const EntityView*>& available);

}  // namespace muster::sim::bot
