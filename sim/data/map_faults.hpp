#pragma once

#include <optional>
#include <string>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

// Of texts, in bytes.
inline constexpr std::size_t max_title_length = 255;
inline constexpr std::size_t max_description_length = 2000;
inline constexpr std::size_t max_message_length = 200;

inline constexpr std::size_t max_map_objects = 8192;
inline constexpr std::size_t max_triggers = 1024;
inline constexpr std::size_t max_trigger_actions = 256;
/// Of all triggers together.
inline constexpr std::size_t max_map_actions = 4096;
inline constexpr i32 max_spawn_count = 10'000;
inline constexpr i32 max_trigger_time = 8 * 3600 * ticks_per_second;

/// Why the simulation cannot use a map, and where in it.
struct MapFault {
  enum class Part : u8 { whole, start, object, trigger };

  Part part = Part::whole;
  std::size_t index = 0;
  /// Within the trigger.
  std::optional<std::size_t> action;
  std::string cause;

  /// The place and the cause, for a map that has no lines to point at.
  std::string text() const;
};

/// The first fault. Those that depend on the types that the map names are found only with `rules`.
/// What `write_map` makes of a map with no fault, `parse_map` reads.
std::optional<MapFault> find_fault(const Map& map, const Rules* rules = nullptr);

/// The tiles under an object; for a unit, the one that it stands on.
constexpr TileRect tiles_under(const MapObject& object, const EntityType& type) {
  return TileRect::square(object.at, std::max(type.footprint, 1));
}

/// The tiles under the building that a seat starts with.
TileRect base_tiles(const Rules& rules, Tile start);

}  // namespace muster::sim
