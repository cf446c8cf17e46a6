#include "sim/data/settle.hpp"

#include <algorithm>
#include <array>
#include <span>

#include "sim/data/ore_field.hpp"
#include "sim/data/walking_distances.hpp"

namespace muster::sim {
namespace {

// Sizes are those of the standard rules. A place here is the corner at which four tiles meet: that is what a start
// names, and it is the middle of a base and of a deposit.

constexpr std::size_t max_expansions = 32;
/// Between the first two starts. Any further, and an attack is spent before its reinforcements arrive.
constexpr u32 longest_duel_walk = 320 * WalkingDistances::per_tile;

/// Half the side of the open square that something needs if the widest units are to walk round it, so that it
/// cannot seal a passage.
constexpr i32 deposit_room = 3;
constexpr i32 base_room = 4;
/// The least distance along an axis from a base to a deposit.
constexpr i32 deposit_distance = 6;

/// How well a place suits a base, best first.
enum class Site : u8 {
  roomy,    ///< a field fits on every side
  field,    ///< a field fits
  base,     ///< units can walk round a base
  cramped,  ///< a base fits
  open,     ///< only good for a battle
};
/// The least distance along an axis between places, by the kind of site.
constexpr std::array<i32, 5> site_spacing{28, 24, 20, 8, 2};

constexpr i32 axis_distance(Tile a, Tile b) { return std::max({a.x - b.x, b.x - a.x, a.y - b.y, b.y - a.y}); }
constexpr i32 squared_distance(Tile a, Tile b) { return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y); }

/// Half the side of the open square around `place`.
i32 room_at(const Passability& ground, Tile place) {
  const Tile node = place - Tile{1, 1};
  return ground.open(Girth::wide, node) ? ground.clearance(Girth::wide, node) : 0;
}

bool field_fits(const Passability& ground, const OreField& field) {
  return std::ranges::all_of(field, [&](Tile deposit) { return room_at(ground, deposit) >= deposit_room; });
}

Site site_at(const Passability& ground, Tile place) {
  const i32 room = room_at(ground, place);
  if (room < base_room) return room >= 2 ? Site::cramped : Site::open;
  i32 fitting = 0;
  for (i32 turns = 0; turns < 4; ++turns) fitting += field_fits(ground, field_at(place, 2 * turns)) ? 1 : 0;
  if (fitting == 4 && room == Passability::max_clearance) return Site::roomy;
  return fitting > 0 ? Site::field : Site::base;
}

struct LargestRegion {
  Tile node;
  std::size_t area = 0;
};

LargestRegion largest_region(const Passability& ground, Girth girth, const auto& may_hold) {
  WalkingDistances seen(ground, girth);
  LargestRegion largest;
  ground.bounds().for_each([&](Tile node) {
    if (!ground.open(girth, node) || seen.at(node) != WalkingDistances::unreachable || !may_hold(node)) return;
    const std::size_t area = seen.add_sources(TileRect::square(node, 1));
    if (area > largest.area) largest = {node, area};
  });
  return largest;
}

/// Picks places one after another, each the furthest walk from those before it.
class SitePicker {
 public:
  SitePicker(const Passability& ground, Girth girth, Tile node_in_region)
      : ground_(ground), girth_(girth), from_picked_(ground, girth), from_edge_(ground, girth) {
    from_picked_.add_sources(TileRect::square(node_in_region, 1));
    ground.bounds().for_each([&](Tile node) {
      if (from_picked_.at(node) == WalkingDistances::unreachable) return;
      const Tile place = node + shift();
      sites_[static_cast<u8>(site_at(ground, place))].push_back(place);
    });
    from_edge_.add_sources(node_of(*furthest(Site::open, from_picked_)));
    span_ = from_edge_.at(*furthest(Site::open, from_edge_) - shift());
  }

  /// Picks the first two, on the best kind of site that leaves them far apart, and returns that kind.
  Site pick_rivals() {
    for (Site worst = Site::roomy;; worst = static_cast<Site>(static_cast<u8>(worst) + 1)) {
      picked_.clear();
      from_picked_ = WalkingDistances(ground_, girth_);
      const std::optional<Tile> first = furthest(worst, from_edge_);
      if (!first) continue;
      pick(*first);
      if (pick_next(worst, std::min(span_ / 3, longest_duel_walk * 3 / 4), longest_duel_walk) || worst == Site::open)
        return worst;
    }
  }

  /// Picks one more, if a site no worse than `worst` is at least `min_walk` from all the others.
  bool pick_next(Site worst, u32 min_walk, u32 max_walk = WalkingDistances::unreachable) {
    const std::optional<Tile> next = furthest(worst, from_picked_, max_walk);
    if (!next || from_picked_.at(*next - shift()) < min_walk) return false;
    pick(*next);
    return true;
  }

  const std::vector<Tile>& picked() const { return picked_; }

 private:
  Tile shift() const { return girth_ == Girth::wide ? Tile{1, 1} : Tile{}; }
  TileRect node_of(Tile place) const { return TileRect::square(place - shift(), 1); }

  void pick(Tile place) {
    picked_.push_back(place);
    from_picked_.add_sources(node_of(place));
  }

  std::optional<Tile> furthest(Site worst, const WalkingDistances& distances,
                               u32 max_walk = WalkingDistances::unreachable) const {
    const i32 spacing = site_spacing[static_cast<u8>(worst)];
    std::optional<Tile> best;
    u32 best_distance = 0;
    for (const std::vector<Tile>& places : std::span(sites_).first(static_cast<u8>(worst) + 1U)) {
      for (const Tile place : places) {
        const u32 distance = distances.at(place - shift());
        if (distance > max_walk || (best && distance <= best_distance)) continue;
        if (std::ranges::any_of(picked_, [&](Tile other) { return axis_distance(place, other) < spacing; })) continue;
        best = place;
        best_distance = distance;
      }
    }
    return best;
  }

  const Passability& ground_;
  Girth girth_;
  std::array<std::vector<Tile>, site_spacing.size()> sites_;
  std::vector<Tile> picked_;
  WalkingDistances from_picked_;
  /// From a node at one end of the region, and how far the other end is.
  WalkingDistances from_edge_;
  u32 span_ = 0;
};

/// Places for bases: the starts, and then the expansions.
struct Bases {
  std::vector<Tile> places;
  std::size_t starts = 0;
};

Bases pick_bases(const Passability& ground) {
  const LargestRegion narrow = largest_region(ground, Girth::narrow, [](Tile) { return true; });
  if (narrow.area == 0) return {};
  WalkingDistances mainland(ground, Girth::narrow);
  mainland.add_sources(TileRect::square(narrow.node, 1));
  const LargestRegion wide = largest_region(
      ground, Girth::wide, [&](Tile node) { return mainland.at(node) != WalkingDistances::unreachable; });
  // Where doors are one tile wide, keeping to what wide units can reach would put all starts in one room.
  const bool for_wide = wide.area * 3 >= narrow.area;
  SitePicker picker(ground, for_wide ? Girth::wide : Girth::narrow, for_wide ? wide.node : narrow.node);

  const Site best = picker.pick_rivals();
  for (const Site worst : {Site::roomy, Site::field, Site::base}) {
    while (picker.picked().size() < max_seats && picker.pick_next(std::max(worst, best), 0)) {
    }
  }
  const std::size_t starts = picker.picked().size();
  constexpr u32 expansion_walk = 44 * WalkingDistances::per_tile;
  const Site expansion_site = best <= Site::field ? Site::field : Site::base;
  while (picker.picked().size() < starts + max_expansions && picker.pick_next(expansion_site, expansion_walk)) {
  }
  return {picker.picked(), starts};
}

class OrePlacer {
 public:
  OrePlacer(Map& map, Passability& ground, const std::vector<Tile>& bases)
      : map_(map), ground_(ground), bases_(bases) {}

  /// Behind the base, as seen from the middle of the map, if there is room.
  void add_field(Tile base) {
    const Tile middle{map_.width / 2, map_.height / 2};
    std::optional<OreField> best;
    for (i32 turns = 0; turns < 4; ++turns) {
      const OreField field = field_at(base, 2 * turns);
      if (!std::ranges::all_of(field, [&](Tile deposit) { return deposit_fits(deposit); })) continue;
      if (!best || squared_distance(field[0], middle) > squared_distance((*best)[0], middle)) best = field;
    }
    if (!best) return scatter_field(base);
    for (const Tile deposit : *best) add_deposit(deposit);
  }

 private:
  bool deposit_fits(Tile place) const {
    return room_at(ground_, place) >= deposit_room &&
           std::ranges::all_of(bases_, [&](Tile base) { return axis_distance(place, base) >= deposit_distance; });
  }

  void add_deposit(Tile place) {
    map_.objects.push_back({.type = "ore", .at = place - Tile{1, 1}});
    ground_.set_blocked(TileRect::square(place - Tile{1, 1}, 2), true);
  }

  /// In corridors and small rooms, the same number of deposits goes wherever is the shortest walk.
  void scatter_field(Tile base) {
    constexpr i32 reach = 32;
    const TileRect nearby = TileRect::square(base, 1).grown(reach).clipped_to(map_.bounds());
    const Tile origin{nearby.left, nearby.top};
    Map cutting{.width = nearby.width(), .height = nearby.height()};
    nearby.for_each([&](Tile tile) { cutting.terrain.push_back(map_.at(tile)); });
    const Passability cutting_ground(cutting);
    WalkingDistances walk(cutting_ground, Girth::narrow);
    walk.add_sources(TileRect::square(base - origin, 1));

    std::vector<Tile> places;
    nearby.for_each([&](Tile place) {
      if (walk.at(place - origin) <= reach * WalkingDistances::per_tile) places.push_back(place);
    });
    std::ranges::stable_sort(places, {}, [&](Tile place) { return walk.at(place - origin); });
    const std::size_t full = map_.objects.size() + OreField{}.size();
    for (const Tile place : places) {
      if (map_.objects.size() < full && deposit_fits(place)) add_deposit(place);
    }
  }

  Map& map_;
  Passability& ground_;
  const std::vector<Tile>& bases_;
};

}  // namespace

void settle(Map& map) {
  Passability ground(map);
  const Bases bases = pick_bases(ground);
  map.starts.assign(bases.places.begin(), bases.places.begin() + static_cast<std::ptrdiff_t>(bases.starts));
  OrePlacer placer(map, ground, bases.places);
  for (const Tile base : bases.places) placer.add_field(base);
}

}  // namespace muster::sim
