#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/error.hpp"
#include "sim/data/trigger.hpp"

namespace muster::sim {

/// The kinds up to `rock` are open ground, all equally quick to cross.
enum class Terrain : u8 { grass, dirt, sand, rock, water, cliff, forest };
inline constexpr i32 terrain_kinds = 7;

constexpr bool is_open(Terrain terrain) { return terrain <= Terrain::rock; }

/// Something that stands on the map at the start: ore, an obstacle, a crate, a unit or a building.
struct MapObject {
  std::string type;
  /// The top left tile of its footprint, or the tile that a unit stands on.
  Tile at;
  /// An object of a seat that the match lacks is left out.
  Seat seat = neutral_seat;
  /// Replaces the amount that the rules give a deposit.
  std::optional<i32> ore;
  /// What triggers call it; may be empty.
  std::string name;

  friend bool operator==(const MapObject&, const MapObject&) = default;
};

struct Map {
  std::string name;
  std::string author;
  std::string description;
  i32 width = 0;
  i32 height = 0;
  /// Row after row, from the top.
  std::vector<Terrain> terrain;
  /// A base is centred on the top left corner of its start tile.
  std::vector<Tile> starts;
  std::vector<MapObject> objects;
  std::vector<Trigger> triggers;

  TileRect bounds() const { return {0, 0, width, height}; }
  Terrain at(Tile tile) const { return terrain[tile.y * width + tile.x]; }
  Terrain& at(Tile tile) { return terrain[tile.y * width + tile.x]; }

  friend bool operator==(const Map&, const Map&) = default;
};

/// Reads a TOML map. `source` names it in errors. Throws `DataError`.
Map parse_map(std::string_view text, std::string_view source, UnknownKeys unknown_keys = UnknownKeys::refuse);
std::string write_map(const Map& map);

}  // namespace muster::sim
