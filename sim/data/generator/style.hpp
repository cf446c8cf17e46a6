#pragma once

#include <array>
#include <string_view>

#include "sim/data/map_generator.hpp"

namespace muster::sim::generator {

/// What sets one style of map apart. Levels are in percent of a `Noise`, which is mostly from -100 to 100.
struct Style {
  std::string_view title;
  std::string_view description;
  /// Of the borders between clearings, in percent: those with a wall, and those of these with no way through.
  u32 walled = 0;
  u32 closed = 0;
  /// Half the width of a way that has no wall, in percent of the distance between clearings.
  i32 breadth = 0;
  /// How far open ground reaches past the clearings and ways, likewise.
  i32 margin = 0;
  /// Half the thickness of a wall, likewise.
  i32 wall_thickness = 0;
  /// Blocked ground is water below one level of the land and cliff above another, and forest between.
  i32 water_below = 0;
  i32 cliff_above = 0;
  /// Open ground is bare where its dryness is above this level.
  i32 bare_above = 0;
  /// Small clumps stand in the open where their noise is above this level.
  i32 clumps_above = 0;
  Terrain wall = Terrain::forest;
  Terrain clump = Terrain::forest;
  bool has_rivers = false;
};

// In the order of the enum.
inline constexpr std::array<Style, map_style_names.size()> styles{{
    {"Lakes", "Open meadows between lakes and belts of trees.", 25, 50, 25, 3, 8, 45, 110, 75, 70},
    {"Rivers", "Rivers part the players' lands, and fords join them.", 15, 40, 30, 10, 8, -70, 20, 60, 65,
     Terrain::cliff, Terrain::forest, true},
    {"Woodland", "Glades and winding tracks in a deep forest.", 55, 60, 22, 3, 8, -55, 85, 85, 55},
    {"Canyons", "Dry basins, joined by narrow passes through the cliffs.", 60, 60, 26, 6, 8, -120, -85, -40, 75,
     Terrain::cliff, Terrain::cliff},
    {"Islands", "Islands in a sea, joined by bars of sand.", 70, 85, 28, 1, 15, 900, 900, 80, 60, Terrain::water},
}};

constexpr const Style& style_of(MapStyle style) { return styles[static_cast<u8>(style)]; }

}  // namespace muster::sim::generator
