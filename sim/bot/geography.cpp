#include "sim/bot/geography.hpp"

namespace muster::sim::bot {

Geography::Geography(const Map& map, Vec2 home)
    : home_(home),
      walks_(Passability(map), home),
      sectors_{0, 0, divide_rounding_up(map.width, sector_side), divide_rounding_up(map.height, sector_side)} {
  sectors_.for_each([&](Tile sector) { spots_.push_back(choose_spot(map, sector)); });
}

std::optional<Tile> Geography::choose_spot(const Map& map, Tile sector) const {
  const TileRect tiles =
      TileRect::square({sector.x * sector_side, sector.y * sector_side}, sector_side).clipped_to(map.bounds());
  const auto rank = [&](Tile tile) {
    return std::pair{!walk_to(tile), distance_squared(middle_of(tile), tiles.box().centre())};
  };
  std::optional<Tile> spot;
  tiles.for_each([&](Tile tile) {
    if (is_open(map.at(tile)) && (!spot || rank(tile) < rank(*spot))) spot = tile;
  });
  return spot;
}

}  // namespace muster::sim::bot
