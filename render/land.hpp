#pragma once

#include "render/terrain_pass.hpp"

namespace muster::render {

/// A map's terrain on the graphics card, and its minimap.
struct Land {
  /// `map` must outlive it.
  Land(const sim::Map& map, DrawCost& cost);

  /// Draws the terrain to the minimap, and leaves that being drawn to.
  void begin_minimap();
  TextureArea minimap_area() const { return {minimap.texture().id(), {{0, 1}, {1, 0}}}; }

  TerrainPass terrain;
  /// What the minimap shows.
  Viewport whole;
  Canvas minimap;
};

}  // namespace muster::render
