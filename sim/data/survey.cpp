#include "sim/data/survey.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sim/data/map_faults.hpp"
#include "sim/data/walking_distances.hpp"

namespace muster::sim {
namespace {

constexpr u32 no_way = WalkingDistances::unreachable;

/// The four tiles that meet at a start, so that mirrored starts get mirrored distances.
constexpr TileRect around_start(Tile start) { return TileRect::square(start - Tile{1, 1}, 2); }

constexpr i32 tiles_walked(u32 distance) {
  return static_cast<i32>((distance + WalkingDistances::per_tile / 2) / WalkingDistances::per_tile);
}

class Surveyor {
 public:
  Surveyor(const Map& map, const Rules& rules, MapSurvey& report)
      : map_(map), rules_(rules), report_(report), ground_(map), cleared_ground_(ground_) {}

  void run() {
    place_objects();
    if (map_.starts.size() < 2) problem("a match needs at least 2 starts, and the map has {}", map_.starts.size());
    if (map_.starts.empty()) return;
    for (std::size_t start = 0; start < map_.starts.size(); ++start) check_base(start);
    check_ways();
    measure_starts();
    check_balance("ore at home", [](const StartSurvey& start) { return start.home_ore; });
    check_balance("ore that it is nearest to", [](const StartSurvey& start) { return start.nearest_ore; });
    check_balance("tiles to its nearest rival", [](const StartSurvey& start) {
      i64 nearest = 0;
      for (const std::optional<i32> walk : start.walks) {
        if (walk > 0 && (nearest == 0 || walk < nearest)) nearest = *walk;
      }
      return nearest;
    });
  }

 private:
  struct Deposit {
    TileRect tiles;
    i32 ore = 0;
    /// The start that reaches it first, unless several do.
    std::optional<std::size_t> owner;
    u32 distance = no_way;
  };

  template <class... Arguments>
  void problem(fmt::format_string<Arguments...> text, Arguments&&... arguments) {
    report_.problems.push_back(fmt::format(text, std::forward<Arguments>(arguments)...));
  }

  bool is_free(const TileRect& tiles) const {
    bool free = true;
    tiles.for_each([&](Tile tile) { free = free && ground_.open(tile); });
    return free;
  }

  void place_objects() {
    for (const MapObject& object : map_.objects) {
      const EntityType& type = rules_.types[*rules_.find_type(object.type)];
      const TileRect tiles = tiles_under(object, type);
      if (!type.flies && !is_free(tiles)) {
        problem("the {} at [{}, {}] is on blocked ground or on another object", type.name, object.at.x, object.at.y);
      } else if (type.category != Category::unit && type.category != Category::prop) {
        ground_.set_blocked(tiles, true);
        if (type.category != Category::deposit) continue;
        cleared_ground_.set_blocked(tiles, true);
        deposits_.push_back({tiles, object.ore.value_or(type.ore)});
      }
    }
  }

  void check_base(std::size_t start) {
    const TileRect base = base_tiles(rules_, map_.starts[start]);
    const auto on_base = [&](Tile other) { return base_tiles(rules_, other).overlaps(base); };
    if (!is_free(base) || std::ranges::count_if(map_.starts, on_base) > 1) {
      problem("start {} has no room for a base", start);
    }
  }

  /// An obstacle can be shot away, so it cuts nobody off.
  void check_ways() {
    WalkingDistances narrow(cleared_ground_, Girth::narrow);
    WalkingDistances wide(cleared_ground_, Girth::wide);
    const auto wide_node = [](Tile start) { return TileRect::square(start - Tile{1, 1}, 1); };
    narrow.add_sources(around_start(map_.starts[0]));
    wide.add_sources(wide_node(map_.starts[0]));
    std::vector<std::size_t> too_narrow;
    for (std::size_t start = 1; start < map_.starts.size(); ++start) {
      if (narrow.nearest_in(around_start(map_.starts[start])) == no_way) {
        problem("start {} cannot be reached from start 0", start);
      } else if (wide.nearest_in(wide_node(map_.starts[start])) == no_way) {
        too_narrow.push_back(start);
      }
    }
    if (!too_narrow.empty()) {
      report_.warnings.push_back(
          fmt::format("units two tiles wide cannot walk from start 0 to start {}", fmt::join(too_narrow, ", ")));
    }
    for (const Deposit& deposit : deposits_) {
      if (narrow.nearest_in(deposit.tiles.grown(1)) != no_way) continue;
      report_.warnings.push_back(
          fmt::format("the deposit at [{}, {}] cannot be reached", deposit.tiles.left, deposit.tiles.top));
    }
  }

  void measure_starts() {
    for (std::size_t start = 0; start < map_.starts.size(); ++start) {
      WalkingDistances walk(ground_, Girth::narrow);
      walk.add_sources(around_start(map_.starts[start]));
      StartSurvey& measured = report_.starts.emplace_back();
      for (const Tile other : map_.starts) {
        const u32 distance = walk.nearest_in(around_start(other));
        measured.walks.push_back(distance == no_way ? std::nullopt : std::optional{tiles_walked(distance)});
      }
      u32 nearest_deposit = no_way;
      for (Deposit& deposit : deposits_) {
        const u32 distance = walk.nearest_in(deposit.tiles.grown(1));
        nearest_deposit = std::min(nearest_deposit, distance);
        if (distance > deposit.distance) continue;
        deposit.owner = distance < deposit.distance ? std::optional{start} : std::nullopt;
        deposit.distance = distance;
      }
      if (nearest_deposit == no_way) problem("start {} can reach no ore", start);
    }
    for (const Deposit& deposit : deposits_) {
      if (!deposit.owner) continue;
      report_.starts[*deposit.owner].nearest_ore += deposit.ore;
      if (tiles_walked(deposit.distance) <= home_reach) report_.starts[*deposit.owner].home_ore += deposit.ore;
    }
  }

  /// Warns if one start has a tenth less of something than another.
  void check_balance(std::string_view what, const auto& measure) {
    const auto [least, most] = std::ranges::minmax_element(report_.starts, {}, measure);
    if (measure(*least) * 10 >= measure(*most) * 9) return;
    report_.warnings.push_back(fmt::format("start {} has {} {}, but start {} has {}", least - report_.starts.begin(),
                                           measure(*least), what, most - report_.starts.begin(), measure(*most)));
  }

  const Map& map_;
  const Rules& rules_;
  MapSurvey& report_;
  /// With everything standing on it, and with only the deposits.
  Passability ground_;
  Passability cleared_ground_;
  std::vector<Deposit> deposits_;
};

}  // namespace

MapSurvey survey(const Map& map, const Rules& rules) {
  MapSurvey report;
  report.open_tiles = static_cast<i32>(std::ranges::count_if(map.terrain, [](Terrain kind) { return is_open(kind); }));
  if (const std::optional<MapFault> fault = find_fault(map, &rules)) {
    report.problems.push_back(fault->text());
  } else {
    Surveyor(map, rules, report).run();
  }
  return report;
}

}  // namespace muster::sim
