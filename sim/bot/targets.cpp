#include "sim/bot/targets.hpp"

namespace muster::sim::bot {
namespace {

/// Targets this near to each other are one base.
constexpr Fixed base_reach = 16_tiles;
constexpr Tick cut_off_time = minutes(3);
/// In tiles of extra walk that it would rather take.
constexpr i32 fear_of_the_unknown = 30;
constexpr i32 greatest_fear = 60;
constexpr i32 longest_air_detour = 150;

bool is_near_a_start(const Situation& situation, const EntityView& building) {
  const auto& starts = situation.view.map().starts;
  const std::size_t start = situation.view.setup().seats[building.seat()].start;
  return start >= starts.size() || within(building.position, corner_of(starts[start]), base_reach * 3);
}

}  // namespace

void Targets::update(const Situation& situation) {
  const Knowledge& known = situation.known;
  std::erase_if(cut_off_, [&](const auto& failure) { return situation.now() - failure.second > cut_off_time; });
  list_.clear();
  const i64 army = std::max<i64>(known.army_worth, 1);
  for (const EntityView& building : known.enemy_buildings) {
    // Ending a match takes only the vital buildings; the rest are fought on the way.
    if (!situation.type(building.type).vital) continue;
    const i64 fear = known.danger_near(building.position) * 2 * greatest_fear / army;
    add(situation, {.position = building.position,
                    .reluctance = static_cast<i32>(std::min<i64>(fear, greatest_fear)),
                    .core = is_near_a_start(situation, building)});
  }
  for (const Vec2 start : known.unseen_starts(situation.view)) {
    add(situation, {.position = start, .reluctance = fear_of_the_unknown, .core = true});
  }
  // Where bases decide the match, a stray unit is not worth the army's march.
  if (situation.view.setup().mode != Mode::skirmish) add_units(situation);
}

void Targets::add(const Situation& situation, const Target& target) {
  const auto failed = [&](const auto& failure) { return within(failure.first, target.position, base_reach); };
  list_.push_back(target);
  list_.back().on_foot = situation.geography.reachable(target.position) && std::ranges::none_of(cut_off_, failed);
}

void Targets::add_units(const Situation& situation) {
  std::vector<bool> listed(situation.geography.sector_count());
  for (const Contact& contact : situation.known.contacts) {
    const std::size_t sector = situation.geography.sector_at(contact.position);
    if (!contact.located || listed[sector]) continue;
    listed[sector] = true;
    add(situation, {.position = contact.position});
  }
}

std::optional<Vec2> Targets::nearest_on_foot(const Situation& situation) const {
  const Target* nearest = least(list_, [&](const Target& target) -> std::optional<i64> {
    return situation.geography.walk_to(tile_at(target.position));
  });
  return nearest != nullptr ? std::optional{nearest->position} : std::nullopt;
}

std::optional<Vec2> Targets::main_base(const Situation& situation) const {
  const Target* nearest = least(list_, [&](const Target& target) {
    return cost_if(target.core, distance_squared(target.position, situation.geography.home()));
  });
  if (nearest == nullptr) return std::nullopt;
  PointMean middle;
  for (const Target& target : list_) {
    if (target.core && within(target.position, nearest->position, base_reach * 4)) middle.add(target.position);
  }
  return middle.empty() ? Vec2{} : middle.value();
}

Vec2 Targets::best_for(const Party& party, bool flies) const {
  const Party::Intent& intent = party.intent;
  const Target* best = least(list_, [&](const Target& target) {
    // It keeps to one base, or the way round a wall could make another seem nearer, and back again.
    const bool same_base = intent.target && within(*intent.target, target.position, base_reach);
    const i32 cost = same_base ? tiles_between(*intent.target, target.position) - 2 * base_reach.floor()
                               : tiles_between(intent.centre, target.position) + target.reluctance;
    if (flies) return cost + (target.core || same_base ? 0 : longest_air_detour);
    return cost + (target.on_foot ? 0 : 2 * max_map_side);
  });
  return best->position;
}

}  // namespace muster::sim::bot
