#pragma once

#include <array>
#include <string_view>

#include "sim/data/map.hpp"

namespace muster::sim {

enum class MapStyle : u8 { lakes, rivers, woodland, canyons, islands };
/// In the order of the enum.
inline constexpr std::array<std::string_view, 5> map_style_names{"lakes", "rivers", "woodland", "canyons", "islands"};

struct MapRecipe {
  u64 seed = 1;
  /// The map is square.
  i32 size = 160;
  i32 seats = 2;
  /// Without it, the seed picks one.
  std::optional<MapStyle> style;

  friend bool operator==(const MapRecipe&, const MapRecipe&) = default;
};

// `seats` is from 2 to `max_seats`.
i32 smallest_map_size(i32 seats);
/// One that gives each seat as much room as the maps that ship do.
i32 usual_map_size(i32 seats);

/// A random map on which `survey` finds no problem and no warning under the standard rules. A recipe gives the same
/// map on every platform. The largest take a second or two. Throws `DataError` if the recipe is past the limits.
Map generate_map(const MapRecipe& recipe);

}  // namespace muster::sim
