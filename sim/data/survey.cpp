#include "sim/data/survey.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/data/map_faults.hpp"
#include "sim/data/walking_distances.hpp"

namespace muster::sim {
namespace {

constexpr u32 no_way = WalkingDistances::unreachable;

/// The four tiles that meet at a start, so that mirrored starts get mirrored distances. They are also the wide nodes
/// that cover a tile.
constexpr TileRect around_start(Tile start) { return TileRect::square(start - Tile{1, 1}, 2); }
constexpr TileRect wide_node_at(Tile start) { return TileRect::square(start - Tile{1, 1}, 1); }

constexpr std::optional<i32> tiles_walked(u32 distance) {
  if (distance == no_way) return {};
  return static_cast<i32>((distance + WalkingDistances::per_tile / 2) / WalkingDistances::per_tile);
}

/// Enters the walk of `start` in a race to one place.
constexpr void race(u32& shortest, u8& winner, u32 distance, std::size_t start) {
  if (distance > shortest || distance == no_way) return;
  winner = distance < shortest ? static_cast<u8>(start) : reached_by_several;
  shortest = distance;
}

/// Where on the shortest narrow walk to `goal` wide units fall furthest behind. Both distances have the same source.
Tile worst_gap(const WalkingDistances& narrow, const WalkingDistances& wide, Tile goal) {
  const std::vector<Tile> way = narrow.way_from(around_start(goal));
  Tile gap = way.back();
  u32 greatest_loss = 0;
  u32 before = 0;
  std::size_t last_reached = way.size() - 1;
  for (std::size_t step = way.size(); step-- > 0;) {
    const u32 distance = wide.nearest_in(around_start(way[step]));
    if (distance == no_way && step != 0) continue;
    if (distance > before && distance - before > greatest_loss) {
      greatest_loss = distance - before;
      gap = way[last_reached - (last_reached > step ? 1 : 0)];
    }
    before = distance;
    last_reached = step;
  }
  return gap;
}

Tile place_of_fault(const Map& map, const MapFault& fault) {
  Tile place{map.width / 2, map.height / 2};
  if (fault.part == MapFault::Part::start) place = map.starts[fault.index];
  if (fault.part == MapFault::Part::object) place = map.objects[fault.index].at;
  if (fault.part == MapFault::Part::trigger) {
    const Trigger& trigger = map.triggers[fault.index];
    const TileRect area = fault.action ? trigger.actions[*fault.action].area : trigger.area;
    if (area != TileRect{}) place = {area.left, area.top};
  }
  return {std::max(std::min(place.x, map.width - 1), 0), std::max(std::min(place.y, map.height - 1), 0)};
}

class Surveyor {
 public:
  Surveyor(const Map& map, const Rules& rules, MapSurvey& report)
      : map_(map), rules_(rules), report_(report), ground_(map), cleared_ground_(ground_) {}

  void run() {
    place_objects();
    if (map_.starts.size() < 2) {
      add({.kind = FindingKind::too_few_starts, .place = place_of_fault(map_, {}), .amount = std::ssize(map_.starts)});
    }
    if (map_.starts.empty()) return;
    for (std::size_t start = 0; start < map_.starts.size(); ++start) check_base(start);
    check_ways();
    report_.first_to_arrive.assign(map_.terrain.size(), reached_by_none);
    shortest_.assign(map_.terrain.size(), no_way);
    for (std::size_t start = 0; start < map_.starts.size(); ++start) measure_start(start);
    share_out_ore();
    check_balance(FindingKind::less_home_ore, [](const StartSurvey& start) { return start.home_ore; });
    check_balance(FindingKind::less_nearest_ore, [](const StartSurvey& start) { return start.nearest_ore; });
    check_balance(FindingKind::nearer_rival, [](const StartSurvey& start) -> i64 {
      const std::optional<std::size_t> rival = start.nearest_rival();
      return rival ? *start.walks[*rival] : 0;
    });
  }

 private:
  struct Deposit {
    std::size_t object = 0;
    TileRect tiles;
    i32 ore = 0;
    u8 owner = reached_by_none;
    u32 distance = no_way;
    u32 rival_distance = no_way;
  };

  void add(Finding finding) {
    (finding.kind < FindingKind::gap_stops_heavies ? report_.problems : report_.warnings).push_back(std::move(finding));
  }

  void add_at_start(FindingKind kind, std::size_t start) { add({kind, map_.starts[start], start}); }

  /// Once for a gap, however many walks lead through it and from whichever side.
  void add_gap(const Finding& gap) {
    const auto is_same = [&](const Finding& known) {
      return known.kind <= FindingKind::gap_diverts_heavies &&
             (TileRect::square(known.place, 1).grown(2).contains(gap.place) ||
              (known.start == gap.other && known.other == gap.start));
    };
    if (std::ranges::none_of(report_.warnings, is_same)) add(gap);
  }

  bool is_free(const TileRect& tiles) const {
    bool free = true;
    tiles.for_each([&](Tile tile) { free = free && ground_.open(tile); });
    return free;
  }

  void place_objects() {
    for (std::size_t index = 0; index < map_.objects.size(); ++index) {
      const MapObject& object = map_.objects[index];
      const EntityType& type = rules_.types[*rules_.find_type(object.type)];
      const TileRect tiles = tiles_under(object, type);
      if (!type.flies && !is_free(tiles)) {
        add({.kind = FindingKind::misplaced_object, .place = object.at, .detail = type.name});
      } else if (type.category != Category::unit && type.category != Category::prop) {
        ground_.set_blocked(tiles, true);
        if (type.category != Category::deposit) continue;
        cleared_ground_.set_blocked(tiles, true);
        deposits_.push_back({index, tiles, object.ore.value_or(type.ore)});
      }
    }
  }

  void check_base(std::size_t start) {
    const TileRect base = base_tiles(rules_, map_.starts[start]);
    const auto on_base = [&](Tile other) { return base_tiles(rules_, other).overlaps(base); };
    if (!is_free(base) || std::ranges::count_if(map_.starts, on_base) > 1) {
      add_at_start(FindingKind::no_room_for_base, start);
    }
  }

  /// An obstacle can be shot away, so it cuts nobody off.
  void check_ways() {
    WalkingDistances narrow(cleared_ground_, Girth::narrow);
    WalkingDistances wide(cleared_ground_, Girth::wide);
    narrow.add_sources(around_start(map_.starts[0]));
    wide.add_sources(wide_node_at(map_.starts[0]));
    for (std::size_t start = 1; start < map_.starts.size(); ++start) {
      const Tile goal = map_.starts[start];
      if (narrow.nearest_in(around_start(goal)) == no_way) {
        add_at_start(FindingKind::start_cut_off, start);
      } else if (wide.nearest_in(wide_node_at(goal)) == no_way) {
        add_gap({FindingKind::gap_stops_heavies, worst_gap(narrow, wide, goal), start});
      }
    }
    for (const Deposit& deposit : deposits_) {
      if (narrow.nearest_in(deposit.tiles.grown(1)) == no_way) {
        add({FindingKind::blocked_ore, map_.objects[deposit.object].at});
      }
    }
  }

  /// Warns if wide units walk over a quarter further than the others from `start` to `rival`.
  void check_detour(std::size_t start, std::size_t rival, const WalkingDistances& narrow) {
    constexpr u32 slack = 8 * WalkingDistances::per_tile;
    const Tile goal = map_.starts[rival];
    const u32 direct = narrow.nearest_in(around_start(goal));
    const auto wide_walks = [&](u32 limit) {
      WalkingDistances wide(ground_, Girth::wide);
      wide.add_sources(wide_node_at(map_.starts[start]), limit);
      return wide;
    };
    if (wide_walks(direct + direct / 4 + slack).nearest_in(wide_node_at(goal)) != no_way) return;
    const WalkingDistances wide = wide_walks(no_way);
    if (const std::optional<i32> detour = tiles_walked(wide.nearest_in(wide_node_at(goal)))) {
      add_gap({FindingKind::gap_diverts_heavies, worst_gap(narrow, wide, goal), rival, start, *detour,
               *tiles_walked(direct)});
    }
  }

  void measure_start(std::size_t start) {
    WalkingDistances walk(ground_, Girth::narrow);
    walk.add_sources(around_start(map_.starts[start]));
    StartSurvey& measured = report_.starts.emplace_back();
    for (const Tile other : map_.starts) measured.walks.push_back(tiles_walked(walk.nearest_in(around_start(other))));
    if (const std::optional<std::size_t> rival = measured.nearest_rival()) check_detour(start, *rival, walk);

    std::size_t index = 0;
    map_.bounds().for_each([&](Tile tile) {
      race(shortest_[index], report_.first_to_arrive[index], walk.at(tile), start);
      ++index;
    });
    u32 nearest_deposit = no_way;
    for (Deposit& deposit : deposits_) {
      const u32 distance = walk.nearest_in(deposit.tiles.grown(1));
      nearest_deposit = std::min(nearest_deposit, distance);
      deposit.rival_distance = std::min(deposit.rival_distance, std::max(deposit.distance, distance));
      race(deposit.distance, deposit.owner, distance, start);
    }
    if (nearest_deposit == no_way) add_at_start(FindingKind::start_without_ore, start);
  }

  void share_out_ore() {
    for (const Deposit& deposit : deposits_) {
      const std::optional<i32> walk = tiles_walked(deposit.distance);
      report_.deposits.push_back({deposit.object, deposit.owner, walk, tiles_walked(deposit.rival_distance)});
      if (deposit.owner >= map_.starts.size()) continue;
      report_.starts[deposit.owner].nearest_ore += deposit.ore;
      if (*walk <= home_reach) report_.starts[deposit.owner].home_ore += deposit.ore;
    }
  }

  /// Warns if one start has a tenth less of something than another.
  void check_balance(FindingKind kind, const auto& measure) {
    const auto [least, most] = std::ranges::minmax_element(report_.starts, {}, measure);
    if (measure(*least) * 10 >= measure(*most) * 9) return;
    const auto poorest = static_cast<std::size_t>(least - report_.starts.begin());
    add({kind, map_.starts[poorest], poorest, static_cast<std::size_t>(most - report_.starts.begin()), measure(*least),
         measure(*most)});
  }

  const Map& map_;
  const Rules& rules_;
  MapSurvey& report_;
  /// With everything standing on it, and with only the deposits.
  Passability ground_;
  Passability cleared_ground_;
  std::vector<Deposit> deposits_;
  /// The walks that `first_to_arrive` records the winners of.
  std::vector<u32> shortest_;
};

struct FindingWords {
  std::string_view name;
  std::string_view text;
};

// In the order of the enum.
constexpr std::array<FindingWords, 12> finding_words{{
    {"fault", "{detail}"},
    {"too_few_starts", "a match needs at least 2 starts, and the map has {amount}"},
    {"misplaced_object", "the {detail} at {place} is on blocked ground or on another object"},
    {"no_room_for_base", "start {start} at {place} has no room for a base"},
    {"start_cut_off", "start {start} at {place} cannot be reached from start {other}"},
    {"start_without_ore", "start {start} at {place} can reach no ore"},
    {"gap_stops_heavies",
     "the gap at {place} is too narrow: units two tiles wide cannot walk from start {other} to start {start}"},
    {"gap_diverts_heavies",
     "the gap at {place} is too narrow: units two tiles wide walk {amount} tiles from start {other} to start {start}, "
     "and the rest {other_amount}"},
    {"blocked_ore", "the deposit at {place} cannot be reached"},
    {"less_home_ore", "start {start} at {place} has {amount} ore at home, but start {other} has {other_amount}"},
    {"less_nearest_ore", "start {start} at {place} is nearest to {amount} ore, but start {other} to {other_amount}"},
    {"nearer_rival",
     "start {start} at {place} is {amount} tiles from its nearest rival, but start {other} is {other_amount}"},
}};

}  // namespace

std::string_view Finding::kind_name() const { return finding_words[static_cast<u8>(kind)].name; }

std::string Finding::text() const {
  return fmt::format(fmt::runtime(finding_words[static_cast<u8>(kind)].text),
                     fmt::arg("place", fmt::format("[{}, {}]", place.x, place.y)), fmt::arg("start", start),
                     fmt::arg("other", other), fmt::arg("amount", amount), fmt::arg("other_amount", other_amount),
                     fmt::arg("detail", detail));
}

std::optional<std::size_t> StartSurvey::nearest_rival() const {
  std::optional<std::size_t> nearest;
  for (std::size_t other = 0; other < walks.size(); ++other) {
    if (walks[other] > 0 && (!nearest || walks[other] < walks[*nearest])) nearest = other;
  }
  return nearest;
}

MapSurvey survey(const Map& map, const Rules& rules) {
  MapSurvey report;
  report.open_tiles = static_cast<i32>(std::ranges::count_if(map.terrain, [](Terrain kind) { return is_open(kind); }));
  if (const std::optional<MapFault> fault = find_fault(map, &rules)) {
    report.problems.push_back({.place = place_of_fault(map, *fault), .detail = fault->text()});
  } else {
    Surveyor(map, rules, report).run();
  }
  return report;
}

}  // namespace muster::sim
