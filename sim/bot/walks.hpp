#pragma once

#include <optional>
#include <vector>

#include "sim/space/passability.hpp"

namespace muster::sim::bot {

/// The walks from one place to every tile.
class Walks {
 public:
  Walks(const Passability& ground, Vec2 from);

  /// In tiles; nothing for a tile that is off the map or cannot be walked to.
  std::optional<i32> length_to(Tile tile) const {
    if (!bounds_.contains(tile) || steps(tile) == unwalkable) return std::nullopt;
    return steps(tile);
  }
  /// Each tile of a short way there, or none.
  std::vector<Tile> route_to(Vec2 point) const;

 private:
  static constexpr u16 unwalkable = 0xffff;

  u16 steps(Tile tile) const { return steps_[tile.y * bounds_.right + tile.x]; }

  TileRect bounds_;
  std::vector<u16> steps_;
};

}  // namespace muster::sim::bot
