#include "sim/bot/siting.hpp"

#include "sim/bot/mining.hpp"

namespace muster::sim::bot {
namespace {

/// Wide enough for any unit. On cramped ground, a lane of one tile has to do.
constexpr i32 wide_lane = 2;
constexpr i32 base_radius = 36;

/// Which tiles round an anchor are free, as a summed-area table.
class Plot {
 public:
  /// Sites stay `ore_margin` tiles away from deposits, and `lane` from all else.
  Plot(const Situation& situation, Vec2 anchor, i32 radius, i32 lane, i32 ore_margin, std::span<const TileRect> taken)
      : area_(TileRect::square(tile_at(anchor), 1).grown(radius).clipped_to(situation.view.map().bounds())),
        lane_(lane),
        sums_(static_cast<std::size_t>(area_.width() + 1) * (area_.height() + 1)) {
    const Knowledge& known = situation.known;
    const auto block = [&](const TileRect& tiles) {
      tiles.clipped_to(area_).for_each([&](Tile tile) { sum(tile.x + 1, tile.y + 1) = 1; });
    };
    for (const auto* list : {&known.buildings, &known.allied_buildings, &known.enemy_buildings, &known.obstacles}) {
      for (const EntityView& thing : *list) block(situation.footprint(thing));
    }
    for (const EntityView& deposit : known.deposits) {
      block(situation.footprint(deposit).grown(std::max(ore_margin - lane, 0)));
    }
    std::ranges::for_each(taken, block);

    // Ground that is near as the crow flies but far on foot lies beyond a cliff.
    const i32 anchor_walk = situation.geography.walk_to(tile_at(anchor)).value_or(0);
    area_.for_each([&](Tile tile) {
      const auto walk = situation.geography.walk_to(tile);
      const Tile offset = tile - tile_at(anchor);
      const bool near = walk && std::abs(*walk - anchor_walk) <= std::abs(offset.x) + std::abs(offset.y) + 6;
      i32& total = sum(tile.x + 1, tile.y + 1);
      total = (near ? total : 1) + sum(tile.x, tile.y + 1) + sum(tile.x + 1, tile.y) - sum(tile.x, tile.y);
    });
  }

  /// The free site with the lowest `cost(middle)` that is `allowed`.
  std::optional<Tile> best_site(i32 footprint, auto&& cost, auto&& allowed) {
    std::optional<Tile> best;
    i64 lowest = 0;
    const TileRect corners = area_.grown(-lane_);
    TileRect{corners.left, corners.top, corners.right - footprint + 1, corners.bottom - footprint + 1}.for_each(
        [&](Tile corner) {
          const TileRect site = TileRect::square(corner, footprint);
          if (!is_free(site.grown(lane_))) return;
          const i64 price = cost(site.box().centre());
          if ((best && price >= lowest) || !allowed(corner)) return;
          best = corner;
          lowest = price;
        });
    return best;
  }

 private:
  /// Of the blocked tiles above and to the left of this corner.
  i32& sum(i32 x, i32 y) { return sums_[(y - area_.top) * (area_.width() + 1) + x - area_.left]; }
  bool is_free(const TileRect& r) {
    return sum(r.right, r.bottom) - sum(r.left, r.bottom) - sum(r.right, r.top) + sum(r.left, r.top) == 0;
  }

  TileRect area_;
  i32 lane_;
  std::vector<i32> sums_;
};

}  // namespace

std::optional<Tile> site_near(const Situation& situation, TypeId type, Vec2 anchor, std::span<const TileRect> taken) {
  // Miners walk between a deposit and a depot that keeps the rules' margin, so a little more clears their way.
  const i32 ore_margin = situation.view.rules().deposit_margin + 2;
  for (const auto& [radius, lane] :
       {std::pair{base_radius / 2, wide_lane}, {base_radius, wide_lane}, {base_radius, 1}}) {
    const auto site =
        Plot(situation, anchor, radius, lane, ore_margin, taken)
            .best_site(
                situation.type(type).footprint, [&](Vec2 middle) { return distance_squared(middle, anchor); },
                [&](Tile corner) { return situation.view.can_place(type, corner) == Refusal::none; });
    if (site) return site;
  }
  return std::nullopt;
}

std::optional<Tile> depot_site(const Situation& situation, TypeId type, std::span<const Vec2> deposits,
                               std::span<const TileRect> taken) {
  const Vec2 first = deposits.front();
  const i32 footprint = situation.type(type).footprint;
  const auto hauls = [&](Vec2 middle) {
    i64 total = 0;
    for (const Vec2 deposit : deposits) total += distance_squared(middle, deposit);
    return total;
  };
  const auto allowed = [&](Tile corner) {
    if (!within(TileRect::square(corner, footprint).box().centre(), first, depot_reach)) return false;
    const Refusal refusal = situation.view.can_place(type, corner);
    return refusal == Refusal::none || refusal == Refusal::unexplored;
  };
  for (const i32 lane : {wide_lane, 1}) {
    Plot plot(situation, first, depot_reach.floor() + footprint, lane, situation.view.rules().deposit_margin, taken);
    if (const auto site = plot.best_site(footprint, hauls, allowed)) return site;
  }
  return std::nullopt;
}

}  // namespace muster::sim::bot
