#include "sim/bot/party.hpp"

namespace muster::sim::bot {
namespace {

constexpr std::size_t most_parties = 16;

void sum_up(const Situation& situation, Party& party) {
  PointMean centroid;
  for (const EntityView* member : party.members) {
    centroid.add(member->position);
    situation.arsenal.add(party.force, member->type, member->health);
  }
  party.intent.centre = centroid.empty() ? Vec2{} : centroid.value();
  party.worth = situation.arsenal.worth(party.force);
  i64 furthest = 0;
  for (const EntityView* member : party.members) {
    furthest = std::max(furthest, distance_squared(member->position, party.intent.centre));
  }
  party.spread = {static_cast<i32>(square_root(furthest))};
}

}  // namespace

std::vector<Party> form_parties(const Situation& situation, std::span<const EntityView* const> fighters,
                                std::span<const Party> previous) {
  std::vector<Party> parties;
  const auto found = [&](const Party::Intent& intent) {
    return &parties.emplace_back(Party{.intent = intent, .force = Force(situation.view.rules())});
  };
  std::ranges::for_each(previous, found, &Party::intent);
  const Fixed reach = 14_tiles + crowd_radius(fighters.size());
  for (const EntityView* fighter : fighters) {
    const auto gap = [&](const Party& party) { return distance_squared(party.intent.centre, fighter->position); };
    const auto near = std::ranges::find_if(parties, [&](const Party& party) { return gap(party) <= reach.squared(); });
    Party* party = near != parties.end()           ? &*near
                   : parties.size() < most_parties ? found({fighter->position})
                                                   : least(parties, gap);
    party->members.push_back(fighter);
  }
  std::erase_if(parties, [](const Party& party) { return party.members.empty(); });
  for (Party& party : parties) sum_up(situation, party);
  std::ranges::stable_sort(parties, std::greater{}, &Party::worth);
  return parties;
}

void lead(Situation& situation, std::span<const EntityView* const> units, Purpose purpose, Vec2 goal, EntityId target) {
  // Ordering a large crowd is dear, and it takes longer to answer.
  const Tick patience = seconds(4) + static_cast<Tick>(units.size() / 100);
  const Fixed crowd =
      4_tiles + crowd_radius(purpose == Purpose::rally ? situation.known.fighters.size() : units.size());
  for (const EntityView* unit : units) {
    const Errand errand = situation.dispatcher.errand_of(unit->id);
    const bool recent = situation.now() - errand.given < patience;
    const bool fighting = unit->target && errand.purpose != Purpose::retreat;
    if (fighting && purpose != Purpose::retreat && errand.purpose != Purpose::scout) continue;
    if (errand.purpose == purpose && errand.target == target) {
      const Fixed slack = std::max(crowd, bearing(goal - unit->position).distance / 4);
      const bool astray = unit->order == OrderKind::stop &&
                          !within(unit->position, goal, purpose == Purpose::rally ? crowd * 2 : 3_tiles);
      if (recent || (within(errand.goal, goal, slack) && !astray)) continue;
    }
    situation.dispatcher.send(unit->id, purpose, goal, target);
  }
}

Skirmish skirmish_at(const Situation& situation, Vec2 place, Fixed reach) {
  Skirmish skirmish{Force(situation.view.rules()), Force(situation.view.rules()), {}};
  PointMean centroid;
  const auto count_enemy = [&](const EntityView& enemy) {
    if (!is_armed(enemy) || !within(enemy.position, place, reach)) return;
    situation.arsenal.add(skirmish.enemies, enemy.type, enemy.health);
    centroid.add(enemy.position);
  };
  for (const Contact& contact : situation.known.contacts) {
    if (contact.located) count_enemy(contact);
  }
  std::ranges::for_each(situation.known.enemy_buildings, count_enemy);
  skirmish.centre = centroid.empty() ? Vec2{} : centroid.value();
  for (const EntityView& supporter : situation.known.supporters) {
    if (within(supporter.position, place, reach))
      situation.arsenal.add(skirmish.friends, supporter.type, supporter.health);
  }
  return skirmish;
}

}  // namespace muster::sim::bot
