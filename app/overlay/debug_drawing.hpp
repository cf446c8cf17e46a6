#pragma once

#include "render/pen.hpp"

// Pictures of the simulation's insides, over the part of the map in `area`. They ignore the fog.
namespace muster::app {

/// The nodes that hold anything, down to those that would be too small to see.
void draw_quadtree(render::Sprites& marks, const render::Pen& pen, const sim::World& world, const render::Rect& area);
/// The routes of a sample of the walking units.
void draw_paths(render::Sprites& marks, const render::Pen& pen, const sim::World& world, const render::Rect& area);
/// Blocked tiles in red, and in amber those that a wide unit cannot cover.
void draw_passability(render::Sprites& marks, const render::Pen& pen, const sim::World& world,
                      const render::Rect& area);

}  // namespace muster::app
