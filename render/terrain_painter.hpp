#pragma once

#include "render/gl.hpp"

namespace muster::render {

/// Paints any part of a map as a landscape, at any scale. It is slow; see `TerrainPass`.
class TerrainPainter {
 public:
  TerrainPainter(const sim::Map& map, DrawCost& cost);

  /// Fills what is being drawn to, which is `pixels` wide, with `area`. The top of the area goes to the first row.
  void paint(const Rect& area, i32 pixels);

 private:
  Point map_size_;
  Program program_{"paint"};
  Texture soils_;
  Texture barriers_;
  Quads quad_;
};

}  // namespace muster::render
