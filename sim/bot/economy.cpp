#include "sim/bot/economy.hpp"

#include "sim/bot/mining.hpp"

namespace muster::sim::bot {
namespace {

/// Beyond those that mine.
constexpr i32 builders = 2;
/// It expands while this many places are still free, since a depot takes time.
constexpr i32 places_in_hand = 6;

}  // namespace

void keep_powered(Situation& situation, Construction& construction) {
  const auto generator = situation.arsenal.generator();
  if (!generator) return;
  i64 balance = 0;
  for (std::size_t index = 0; index < situation.view.rules().types.size(); ++index) {
    const auto type = static_cast<TypeId>(index);
    if (situation.type(type).power != 0)
      balance += i64{situation.type(type).power} * construction.count(situation, type);
  }
  if (balance < 0) construction.raise(situation, *generator);
}

void grow_economy(Situation& situation, Construction& construction, Workshops& workshops) {
  const auto worker = situation.arsenal.worker();
  const auto depot = situation.arsenal.depot();
  if (!worker || !depot) return;
  const auto workers = static_cast<i32>(situation.known.workers.size());
  const i32 most = std::min(situation.temperament.most_workers, std::max(situation.view.setup().unit_cap / 4, 1));
  const i32 places = mining_places(situation);
  i32 missing = std::min(places + builders + places_in_hand, most) - workers - workshops.jobs_where_made(*worker);
  while (missing > 0 && workshops.produce(*worker)) --missing;

  const TypeId maker = situation.arsenal.maker_of(*worker).value_or(*depot);
  const i32 makers = construction.count(situation, maker);
  const bool wants_maker = makers < situation.temperament.worker_makers && workers < most * 4 / 5;
  const bool crowded = places < std::min(workers + places_in_hand, most - builders);
  const i32 rising =
      construction.underway(situation, *depot) + (maker != *depot ? construction.underway(situation, maker) : 0);
  if (crowded && rising <= workers / 50) {
    // The first expansion, and one with no ore left elsewhere, cannot wait for the dearer building.
    construction.expand(situation, wants_maker && places > 0 &&
                                           (makers == 0 || construction.count(situation, *depot) > 0) &&
                                           situation.type(maker).depot
                                       ? maker
                                       : *depot);
  } else if (makers == 0 && wants_maker) {
    construction.raise(situation, maker);
  }
}

void fortify(Situation& situation, Construction& construction) {
  const auto turret = situation.arsenal.turret();
  if (!turret || construction.underway(situation, *turret) > 0) return;
  const Knowledge& known = situation.known;
  // Turrets cannot attack, so they never get more than a small part of what the army does.
  if ((construction.count(situation, *turret) + 1) * situation.arsenal.worth(*turret) * 5 > situation.known.army_worth)
    return;
  const EntityView* exposed = least(known.buildings, [&](const EntityView& depot) -> std::optional<i64> {
    if (!situation.type(depot.type).depot || depot.has(trait::unfinished)) return std::nullopt;
    const auto near = [&](const EntityView& other) {
      return within(other.position, depot.position, depot_reach * 3 / 2);
    };
    const auto turrets =
        std::ranges::count_if(known.buildings, [&](const EntityView& b) { return b.type == *turret && near(b); });
    return cost_if(turrets < situation.temperament.turrets_per_base && std::ranges::any_of(known.deposits, near) &&
                       known.danger_near(depot.position) == 0,
                   situation.random.below(100));
  });
  if (exposed != nullptr) construction.raise(situation, *turret, exposed->position);
}

void share_ore(Situation& situation) {
  const i64 plenty = 4 * situation.arsenal.worth(situation.view.rules().start_building);
  if (situation.ore < 2 * plenty) return;
  const auto seats = static_cast<Seat>(situation.view.setup().seats.size());
  for (Seat ally = 0; ally < seats; ++ally) {
    if (ally == situation.view.seat() || !situation.view.is_friend(ally) || situation.view.is_defeated(ally)) continue;
    if (situation.view.economy(ally).ore >= plenty / 4) continue;
    situation.ore -= plenty;
    return situation.dispatcher.command(GiveOre{ally, static_cast<i32>(plenty)});
  }
}

}  // namespace muster::sim::bot
