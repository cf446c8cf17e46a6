#include "sim/bot/defence.hpp"

#include "sim/bot/party.hpp"

namespace muster::sim::bot {
namespace {

constexpr std::size_t most_raids = 3;
constexpr Fixed raid_reach = 22_tiles;
constexpr i32 ample_odds = 250;

/// A raider in the middle of each of the worst raids.
std::vector<const Contact*> find_raids(const Situation& situation) {
  const Knowledge& known = situation.known;
  std::vector<const Contact*> raids;
  while (raids.size() < most_raids) {
    const Contact* worst = least(known.contacts, [&](const Contact& contact) -> std::optional<i64> {
      const Sector& sector = known.sectors[situation.geography.sector_at(contact.position)];
      if (!sector.homeland || contact.seen != situation.now() || !is_armed(contact)) return std::nullopt;
      const auto same = [&](const Contact* raid) { return within(raid->position, contact.position, raid_reach); };
      return cost_if(std::ranges::none_of(raids, same), -sector.danger);
    });
    if (worst == nullptr) break;
    raids.push_back(worst);
  }
  return raids;
}

/// Those that could help against `raider`, nearest first.
std::vector<const EntityView*> helpers_against(const Situation& situation, const Contact& raider,
                                               const std::vector<const EntityView*>& available) {
  std::vector<std::pair<i64, std::size_t>> ranked;
  for (std::size_t index = 0; index < available.size(); ++index) {
    const EntityView& unit = *available[index];
    const Errand errand = situation.dispatcher.errand_of(unit.id);
    const i64 gap = distance_squared(unit.position, raider.position);
    if (is_attack(errand.purpose) && gap > std::max(distance_squared(unit.position, errand.goal), raid_reach.squared()))
      continue;
    ranked.emplace_back(gap, index);
  }
  std::ranges::sort(ranked);
  std::vector<const EntityView*> helpers(ranked.size());
  std::ranges::transform(ranked, helpers.begin(), [&](const auto& rank) { return available[rank.second]; });
  return helpers;
}

}  // namespace

bool defend(Situation& situation, std::vector<const EntityView*>& available) {
  const Arsenal& arsenal = situation.arsenal;
  bool pressed = false;
  for (const Contact* raider : find_raids(situation)) {
    Skirmish raid = skirmish_at(situation, raider->position, raid_reach);
    const bool lone_type =
        arsenal.worth(raid.enemies) * Force::whole <= raid.enemies.amounts[raider->type] * arsenal.worth(raider->type);
    std::vector<const EntityView*> defenders;
    for (const EntityView* helper : helpers_against(situation, *raider, available)) {
      if (lone_type && !arsenal.can_hit(helper->type, raider->type)) continue;
      defenders.push_back(helper);
      arsenal.add(raid.friends, helper->type, helper->health);
      if (defenders.size() % 8 == 0 && arsenal.odds(raid.friends, raid.enemies) >= ample_odds) break;
    }
    const i32 odds = arsenal.odds(raid.friends, raid.enemies);
    pressed = pressed || odds < ample_odds / 2;
    // An outpost is not worth the army, but there is no retreat from home.
    const bool at_home = within(raider->position, situation.geography.home(), raid_reach * 3 / 2);
    if (odds < situation.temperament.retreat_odds && !at_home) continue;
    lead(situation, defenders, Purpose::defend, raider->position);
    std::ranges::sort(defenders);
    std::erase_if(available, [&](const EntityView* unit) { return std::ranges::binary_search(defenders, unit); });
  }
  return pressed;
}

}  // namespace muster::sim::bot
