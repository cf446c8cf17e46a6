#pragma once

#include "render/gl.hpp"
#include "render/relief.hpp"

namespace muster::render {

/// Paints any part of a map as a landscape, at any scale. It is slow; see `TerrainPass`. Alpha is the depth of water.
class TerrainPainter {
 public:
  struct Job {
    /// In tiles. Its top goes to the first row.
    Rect area;
    /// In pixels.
    Rect target;
  };

  TerrainPainter(const sim::Map& map, DrawCost& cost);

  /// Catches up with `map`, which has changed within `area`. Returns the tiles that it would now paint differently.
  sim::TileRect update(const sim::Map& map, const sim::TileRect& area);
  /// Into what is being drawn to, which is `pixels` square, with one draw call.
  void paint(std::span<const Job> jobs, i32 pixels);
  /// Smooth noise that repeats.
  const Texture& swell() const { return swell_; }

 private:
  Point map_size_;
  Relief relief_;
  Program program_{"paint"};
  Texture soils_;
  Texture barriers_;
  Texture swell_;
  Texture trees_;
  Texture cover_;
  Quads quads_;
};

}  // namespace muster::render
