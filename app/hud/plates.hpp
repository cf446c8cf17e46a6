#pragma once

#include "app/hud/theme.hpp"

// The shapes that make the interface's look: steel plates with two corners cut off.
namespace muster::app {

/// `share` runs from 0, all `from`, to 1.
Colour blend(Colour from, Colour to, float share);

/// Lit from above.
void draw_plate(ImDrawList& list, const Rect& area, Colour colour, float cut);
void draw_plate_edge(ImDrawList& list, const Rect& area, Colour colour, float cut, float thickness = scaled(1));
/// The current window's background, with its shadow and trim.
void draw_window_plate();
/// The widget last made as a button, lit as the pointer says.
void draw_button_face(Colour colour);
/// Three chevrons, as a rank of units seen from above.
void draw_emblem(ImDrawList& list, const Rect& area);

}  // namespace muster::app
