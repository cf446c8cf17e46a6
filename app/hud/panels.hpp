#pragma once

#include "app/hud/hud.hpp"
#include "app/hud/income.hpp"
#include "app/hud/words.hpp"

namespace muster::app {

/// The time, and the seat's ore, income, power and units. Without a seat, everyone's units.
void show_resources(const HudContext& hud, const Income& income);
/// The goal, the latest bulletins, and why the last order was refused.
void show_notices(const HudContext& hud);
/// With the buttons that find workers, the army and factories.
void show_minimap(const HudContext& hud);
// `lift` leaves that many points free below.
void show_selection(const HudContext& hud, float lift);
void show_control_groups(const HudContext& hud, float lift);
void show_command_card(const HudContext& hud);
/// Shows what a click would do: as the cursor, and on the map as ghosts, boxes and markers.
void show_pointer(const HudContext& hud);

/// Damage, range, speed and the like, with the upgrades of `seat`.
void show_type_figures(const HudContext& hud, sim::Seat seat, sim::TypeId type);

}  // namespace muster::app
