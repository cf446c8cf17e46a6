#pragma once

#include "app/hud/widgets.hpp"
#include "app/replay/replay_player.hpp"

namespace muster::app {

/// In the player's language.
std::string event_text(const sim::ControlEvent& event, const sim::Setup& setup);
Colour event_colour(sim::ControlKind kind);

/// Puts the next `Tooltip` over the current panel, where it hides none of its widgets.
void place_tooltip_above(float x);

/// A widget that shows a whole replay along a line: its battles, its events, what it lacks, and `now`. Returns the tick
/// that the pointer has dragged it to.
std::optional<sim::Tick> show_track(const Reel& reel, sim::Tick now, float height);

}  // namespace muster::app
