#include "sim/data/generator/furnishing.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/data/ore_field.hpp"
#include "sim/data/survey.hpp"
#include "sim/math/angle.hpp"

namespace muster::sim::generator {
namespace {

constexpr i32 rich_ore = 8000;

/// Of a deposit or a boulder.
constexpr TileRect square_round(Tile corner) { return TileRect::square(corner - Tile{1, 1}, 2); }

/// The ore that a clearing and its images could have.
struct Claim {
  const Clearing* clearing = nullptr;
  std::vector<TileRect> deposits;
  /// Whether every start is nearest to as many of them, at home and in all.
  bool is_fair = false;
  /// Sums over the deposits, from the nearest start and from the next nearest.
  i64 walks = 0;
  i64 rival_walks = 0;
};

class Furnisher {
 public:
  Furnisher(Map& map, const Kaleidoscope& images, const Layout& layout, const Rules& rules, Random& random)
      : map_(map), images_(images), layout_(layout), rules_(rules), random_(random) {}

  bool furnish() {
    for (const Vec2 turn : images_.turns()) {
      const Tile start = images_.corner_near(turned(layout_.clearings[0].middle, turn));
      std::ranges::copy(start_images(images_.symmetry(), start, map_.bounds()), std::back_inserter(map_.starts));
      for (const Border& border : layout_.borders) {
        if (border.crossing == Crossing::door) bar_door(turned(border.gate(), turn), turned(border.along(), turn));
      }
    }
    std::vector<Claim> claims;
    claims.reserve(layout_.clearings.size());
    for (const Clearing& clearing : layout_.clearings) claims.push_back(stake(clearing));
    assay(claims);
    share_out(claims);
    const MapSurvey report = survey(map_, rules_);
    const auto has_equal_ore = [&](const StartSurvey& start) {
      return start.home_ore == report.starts[0].home_ore && start.nearest_ore == report.starts[0].nearest_ore;
    };
    return report.problems.empty() && report.warnings.empty() && report.starts.size() == images_.seats() &&
           std::ranges::all_of(report.starts, has_equal_ore);
  }

 private:
  std::vector<TileRect> images_of(const TileRect& tiles) const {
    return area_images(images_.symmetry(), tiles, map_.bounds());
  }

  i32 open_tiles_in(const TileRect& tiles) const {
    i32 count = 0;
    tiles.clipped_to(map_.bounds()).for_each([&](Tile tile) { count += is_open(map_.at(tile)) ? 1 : 0; });
    return count;
  }

  /// A row of boulders that touch, outward from the gate until it meets the wall on each side.
  void bar_door(Vec2 gate, Vec2 along) {
    constexpr i32 longest_side = 4;
    const Vec2 step = along * (2_tiles / std::max(abs(along.x), abs(along.y)));
    const auto place = [&](i32 steps) {
      const Vec2 offset = step * steps + Vec2{half_tile, half_tile};
      return square_round(images_.corner_near(gate) + tile_at(offset));
    };
    for (const i32 way : {1, -1}) {
      for (i32 steps = way > 0 ? 0 : 1; steps <= longest_side; ++steps) {
        const TileRect boulder = place(way * steps);
        if (open_tiles_in(boulder) == 0 || boulder.clipped_to(map_.bounds()) != boulder) break;
        for (const TileRect& image : images_of(boulder)) {
          image.for_each([&](Tile tile) { map_.at(tile) = is_open(map_.at(tile)) ? map_.at(tile) : Terrain::rock; });
          map_.objects.push_back({"boulder", {image.left, image.top}});
        }
      }
    }
  }

  /// With its images, unless one would touch a deposit or blocked ground.
  void add_deposit(Claim& claim, Tile middle) const {
    std::vector<TileRect> deposits = claim.deposits;
    for (const TileRect& image : images_of(square_round(middle))) {
      const TileRect room = image.grown(1);
      const auto touches = [&](const TileRect& other) { return other.overlaps(room); };
      if (open_tiles_in(room) < room.width() * room.height() || std::ranges::any_of(deposits, touches)) return;
      deposits.push_back(image);
    }
    claim.deposits = std::move(deposits);
  }

  /// Behind a clearing, as seen from its ways; in the middle of the map, all round it.
  Claim stake(const Clearing& clearing) const {
    Claim claim{&clearing};
    for (const Vec2 turn : images_.turns()) {
      if (clearing.middle == Vec2{}) {
        const auto seats = static_cast<i32>(images_.seats());
        const i32 each = divide_rounding_up(8, seats);
        const Vec2 first = turned(bearing(layout_.clearings[0].middle).direction, turn) * std::max(7, seats * 3 / 4);
        for (i32 part = 0; part < each; ++part) {
          add_deposit(claim, images_.corner_near(turned(first, direction_at(part, each * seats))));
        }
        continue;
      }
      const Vec2 back = within(clearing.outlook, {}, half_tile / 2) ? clearing.middle : -clearing.outlook;
      // The slanted field is not the same walk from its base, so the seats either all have it or none does.
      const i32 step = images_.is_exact() ? 1 : 2;
      const i32 per_step = Angle::full_turn * step / 8;
      const i32 eighths = (angle_of(turned(back, turn)).raw + per_step / 2) / per_step * step % 8;
      for (const Tile deposit : field_at(images_.corner_near(turned(clearing.middle, turn)), eighths)) {
        add_deposit(claim, deposit);
      }
    }
    return claim;
  }

  static void add_ore(Map& map, const Claim& claim, std::optional<i32> ore = {}) {
    for (const TileRect& tiles : claim.deposits)
      map.objects.push_back({.type = "ore", .at = {tiles.left, tiles.top}, .ore = ore});
  }

  /// Measures the walks to every claim, on the map as it would be with all of them.
  void assay(std::vector<Claim>& claims) const {
    Map trial = map_;
    for (const Claim& claim : claims) add_ore(trial, claim);
    const std::vector<DepositSurvey> measured = survey(trial, rules_).deposits;
    if (measured.size() != trial.objects.size() - map_.objects.size()) return;
    std::size_t next = 0;
    for (Claim& claim : claims) {
      // At home, and in all.
      std::vector<std::pair<i32, i32>> counts(map_.starts.size());
      for (const DepositSurvey& deposit : std::span(measured).subspan(next, claim.deposits.size())) {
        claim.walks += deposit.walk.value_or(0);
        claim.rival_walks += deposit.rival_walk.value_or(0);
        if (deposit.first_to_arrive >= counts.size()) continue;
        counts[deposit.first_to_arrive].first += deposit.walk <= home_reach ? 1 : 0;
        ++counts[deposit.first_to_arrive].second;
      }
      claim.is_fair = claim.walks != 0 && std::ranges::count(counts, counts[0]) == std::ssize(counts);
      next += claim.deposits.size();
    }
  }

  /// Of the fair claims, the most contested are rich, the two safest are sure expansions, and chance decides the rest.
  void share_out(std::vector<Claim>& claims) {
    add_ore(map_, claims[0]);
    std::vector<Claim> fair;
    for (Claim& claim : std::span(claims).subspan(1)) {
      if (claim.is_fair)
        fair.push_back(std::move(claim));
      else
        add_crates(*claim.clearing, 250);
    }
    std::ranges::stable_sort(
        fair, [](const Claim& a, const Claim& b) { return a.rival_walks * b.walks < b.rival_walks * a.walks; });
    const std::size_t rich = (fair.size() + 6) / 8;
    for (std::size_t rank = 0; rank < fair.size(); ++rank) {
      if (rank < rich) {
        add_ore(map_, fair[rank], rich_ore);
      } else if (rank + 2 >= fair.size() || (rank != rich && random_.below(100) < 55)) {
        add_ore(map_, fair[rank]);
      } else if (rank == rich || random_.below(2) == 0) {
        add_crates(*fair[rank].clearing, rank * 2 < fair.size() ? 150 : 100);
      }
    }
  }

  void add_crates(const Clearing& clearing, i32 ore) {
    for (const Vec2 turn : images_.turns()) {
      // Those in the middle stand apart, one toward each start.
      const Vec2 toward_start =
          bearing(layout_.clearings[0].middle).direction * (3 + static_cast<i32>(images_.seats()) / 2);
      const Vec2 place = turned(clearing.middle == Vec2{} ? toward_start : clearing.middle, turn);
      for (const TileRect& crate : images_of(TileRect::square(images_.tile_under(place), 1))) {
        const std::string name = fmt::format("crate_{}", map_.triggers.size() + 1);
        map_.objects.push_back({.type = "crate", .at = {crate.left, crate.top}, .name = name});
        map_.triggers.push_back({.when = TriggerKind::entered,
                                 .area = crate.grown(1),
                                 .actions = {{.kind = ActionKind::remove, .object = name},
                                             {.kind = ActionKind::grant, .amount = ore},
                                             {.text = fmt::format("Found a crate with {} ore.", ore)}}});
      }
    }
  }

  Map& map_;
  const Kaleidoscope& images_;
  const Layout& layout_;
  const Rules& rules_;
  Random& random_;
};

}  // namespace

bool furnish(Map& map, const Kaleidoscope& images, const Layout& layout, const Rules& rules, Random& random) {
  return Furnisher(map, images, layout, rules, random).furnish();
}

}  // namespace muster::sim::generator
