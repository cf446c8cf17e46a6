#pragma once

#include "app/hud/hud.hpp"

namespace muster::app {

/// The time, and the seat's ore, power, units and idle workers.
void show_resources(const HudContext& hud);
void show_notices(const HudContext& hud);
void show_minimap(const HudContext& hud);
void show_selection(const HudContext& hud);
void show_command_card(const HudContext& hud);
/// Shows what a click would do: beside the pointer, and on the map as ghosts, boxes and markers.
void show_pointer(const HudContext& hud);

}  // namespace muster::app
