#include "sim/bot/targets.hpp"

namespace muster::sim::bot {
namespace {

/// Targets this near to each other are one base.
constexpr Fixed base_reach = 16_tiles;
constexpr Tick cut_off_time = minutes(3);
/// In tiles of extra walk that it would rather take.
constexpr i32 fear_of_the_unknown = 30;
constexpr i32 greatest_fear = 60;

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
    add(situation, building.position, static_cast<i32>(std::min<i64>(fear, greatest_fear)));
  }
  for (const Vec2 start : known.unseen_starts(situation.view)) add(situation, start, fear_of_the_unknown);
  // Where bases decide the match, a stray unit is not worth the army's march.
  if (situation.view.setup().mode != Mode::skirmish) add_units(situation);
}

void Targets::add(const Situation& situation, Vec2 position, i32 reluctance) {
  const auto failed = [&](const auto& failure) { return within(failure.first, position, base_reach); };
  list_.push_back(
      {position, reluctance, situation.geography.reachable(position) && std::ranges::none_of(cut_off_, failed)});
}

void Targets::add_units(const Situation& situation) {
  std::vector<bool> listed(situation.geography.sector_count());
  for (const Contact& contact : situation.known.contacts) {
    const std::size_t sector = situation.geography.sector_at(contact.position);
    if (!contact.located || listed[sector]) continue;
    listed[sector] = true;
    add(situation, contact.position, 0);
  }
}

std::optional<Vec2> Targets::nearest_on_foot(const Situation& situation) const {
  const Target* nearest = least(list_, [&](const Target& target) -> std::optional<i64> {
    return situation.geography.walk_to(tile_at(target.position));
  });
  return nearest != nullptr ? std::optional{nearest->position} : std::nullopt;
}

Vec2 Targets::best_for(const Party& party, bool flies) const {
  const Party::Intent& intent = party.intent;
  const Target* best = least(list_, [&](const Target& target) {
    // It keeps to one base, or the way round a wall could make another seem nearer, and back again.
    const bool same_base = intent.target && within(*intent.target, target.position, base_reach);
    const i32 cost = same_base ? tiles_between(*intent.target, target.position) - 2 * base_reach.floor()
                               : tiles_between(intent.centre, target.position) + target.reluctance;
    return cost + (target.on_foot || flies ? 0 : 2 * max_map_side);
  });
  return best->position;
}

}  // namespace muster::sim::bot
