#pragma once

#include <optional>
#include <vector>

#include "sim/bot/walks.hpp"

namespace muster::sim::bot {

/// The bare terrain as seen from home: how far everything is on foot, and the map cut into sectors.
class Geography {
 public:
  static constexpr i32 sector_side = 8;

  Geography(const Map& map, Vec2 home);

  Vec2 home() const { return home_; }
  std::optional<i32> walk_to(Tile tile) const { return walks_.length_to(tile); }
  bool reachable(Vec2 point) const { return walk_to(tile_at(point)).has_value(); }
  std::vector<Tile> route_to(Vec2 point) const { return walks_.route_to(point); }

  std::size_t sector_count() const { return spots_.size(); }
  std::size_t sector_at(Vec2 point) const { return sector_index(sector_under(point)); }
  /// An open tile near the sector's middle, if it has any; one that can be walked to, if it has any.
  std::optional<Tile> spot(std::size_t sector) const { return spots_[sector]; }
  /// Calls `visit(sector)` for the sector of `point` and for `rings` rings round it.
  void for_sectors_near(Vec2 point, i32 rings, auto&& visit) const {
    TileRect::square(sector_under(point), 1).grown(rings).clipped_to(sectors_).for_each([&](Tile sector) {
      visit(sector_index(sector));
    });
  }

 private:
  Tile sector_under(Vec2 point) const {
    return {std::clamp(point.x.floor() / sector_side, 0, sectors_.right - 1),
            std::clamp(point.y.floor() / sector_side, 0, sectors_.bottom - 1)};
  }
  std::size_t sector_index(Tile sector) const { return sector.y * sectors_.right + sector.x; }
  std::optional<Tile> choose_spot(const Map& map, Tile sector) const;

  Vec2 home_;
  Walks walks_;
  TileRect sectors_;
  std::vector<std::optional<Tile>> spots_;
};

}  // namespace muster::sim::bot
