#pragma once

#include "sim/bot/construction.hpp"
#include "sim/bot/workshops.hpp"

namespace muster::sim::bot {

/// Builds generators a little ahead of need.
void keep_powered(Situation& situation, Construction& construction);
/// Trains workers while there is ore for them to mine, and adds depots when there is not.
void grow_economy(Situation& situation, Construction& construction, Workshops& workshops);
/// Gives each depot that has ore by it some turrets.
void fortify(Situation& situation, Construction& construction);
/// Gives ore that it cannot spend to an ally who has none.
void share_ore(Situation& situation);

}  // namespace muster::sim::bot
