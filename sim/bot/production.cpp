#include "sim/bot/production.hpp"

namespace muster::sim::bot {
namespace {

bool is_available(Refusal refusal) { return refusal == Refusal::none || refusal == Refusal::no_ore; }

/// What it has met, and a little of everything that it has not.
Force expected_enemy(const Situation& situation) {
  const Arsenal& arsenal = situation.arsenal;
  Force enemy = situation.known.met;
  i64 unknown = arsenal.worth(enemy) / 3;
  for (const TypeId type : arsenal.fighters()) unknown += arsenal.worth(type);
  for (const TypeId type : arsenal.fighters()) {
    enemy.amounts[type] += unknown * Force::whole / (arsenal.worth(type) * std::ssize(arsenal.fighters()));
  }
  return enemy;
}

/// The buildings without which it cannot make `unit`.
std::vector<TypeId> buildings_for(const Situation& situation, TypeId unit) {
  std::vector<TypeId> buildings = situation.type(unit).needs;
  if (const auto maker = situation.arsenal.maker_of(unit)) buildings.insert(buildings.begin(), *maker);
  return buildings;
}

/// What the buildings cost that it has not begun.
i64 price_of_lacking(const Situation& situation, const Construction& construction,
                     const std::vector<TypeId>& buildings) {
  i64 price = 0;
  for (const TypeId type : buildings)
    price += construction.count(situation, type) == 0 ? situation.arsenal.worth(type) : 0;
  return price;
}

/// What the seat's things that `upgrade` improves are worth, times the percentage.
i64 benefit_of(const Situation& situation, const Upgrade& upgrade) {
  i64 worth = 0;
  for (const auto* list : {&situation.known.workers, &situation.known.fighters, &situation.known.buildings}) {
    for (const EntityView& entity : *list) {
      if (std::ranges::count(upgrade.types, entity.type) != 0) worth += situation.arsenal.worth(entity.type);
    }
  }
  // Speed and sight win no fight alone.
  const i64 weight = upgrade.stat == Stat::speed || upgrade.stat == Stat::sight ? 1 : 2;
  return worth * upgrade.percent * weight;
}

}  // namespace

Production::Production(const Rules& rules, Random& random) : taste_(rules.types.size()) {
  for (i32& taste : taste_) taste = random.between(90, 110);
}

std::vector<Production::Choice> Production::choices(const Situation& situation, const Workshops& workshops,
                                                    AirNeed air_need) const {
  const Arsenal& arsenal = situation.arsenal;
  const Force enemy = expected_enemy(situation);
  std::vector<i64> counts(taste_.size());
  for (const EntityView& fighter : situation.known.fighters) ++counts[fighter.type];
  const bool can_fly = std::ranges::any_of(arsenal.fighters(), [&](TypeId type) { return situation.type(type).flies; });

  // Near the unit cap, a dear unit makes better use of its place.
  const bool short_of_room = 2 * situation.view.economy(*situation.view.seat()).units > situation.view.setup().unit_cap;
  std::vector<Choice> result;
  for (const TypeId type : arsenal.fighters()) {
    if (air_need == AirNeed::only && can_fly && !situation.type(type).flies) continue;
    Force equal(situation.view.rules());
    equal.amounts[type] = arsenal.worth(enemy) * Force::whole / arsenal.worth(type);
    const i64 odds = std::clamp(arsenal.odds(equal, enemy) * taste_[type] / 100, 10, 200);
    i64 weight = 1000;
    for (i32 power = 0; power < situation.temperament.counter_sharpness; ++power) weight = weight * odds / 100;
    if (short_of_room) weight *= square_root(arsenal.worth(type));
    result.push_back({type, weight + 1, (counts[type] + 1) * arsenal.worth(type),
                      workshops.has_maker_of(type) && is_available(situation.view.can_make(type))});
  }
  if (air_need == AirNeed::great) {
    i64 all = 0;
    for (const Choice& choice : result) all += choice.weight;
    for (Choice& choice : result) choice.weight += situation.type(choice.type).flies ? all : 0;
  }
  return result;
}

void Production::replace_scout(Situation& situation, Workshops& workshops) {
  const auto scout = situation.arsenal.scout();
  if (!scout || situation.now() < next_scout_) return;
  if (std::ranges::count(situation.known.fighters, *scout, &EntityView::type) >= situation.temperament.scouts) return;
  if (workshops.produce(*scout)) next_scout_ = situation.now() + seconds(30);
}

void Production::think(Situation& situation, Construction& construction, Workshops& workshops, AirNeed air_need) {
  std::vector<Choice> mix = choices(situation, workshops, air_need);
  const i64 technology_budget = situation.known.army_worth / situation.temperament.army_per_technology;
  const bool can_make_any = std::ranges::any_of(mix, &Choice::can_make);
  const Choice* unlock = least(mix, [&](const Choice& choice) {
    const i64 price = price_of_lacking(situation, construction, buildings_for(situation, choice.type));
    return can_make_any ? cost_if(price <= technology_budget, choice.fullness()) : price;
  });
  if (unlock != nullptr && !unlock->can_make) construction.provide(situation, buildings_for(situation, unlock->type));
  if (situation.view.economy(*situation.view.seat()).units >= situation.view.setup().unit_cap) return;

  replace_scout(situation, workshops);
  const auto most_lacking = [&] {
    return least(mix, [](const Choice& choice) { return cost_if(choice.can_make, choice.fullness()); });
  };
  while (const Choice* best = most_lacking()) {
    // While the best one's workshops are full, another will do unless there are far too many of it.
    Choice* next = least(mix, [&](const Choice& choice) {
      return cost_if(
          choice.can_make && choice.fullness() <= 2 * best->fullness() && workshops.has_room_for(choice.type),
          choice.fullness());
    });
    if (next == nullptr) {
      // Ore is left over, which calls for another workshop: the more readily, the fewer are rising already.
      const auto maker = situation.arsenal.maker_of(best->type);
      if (maker && situation.ore >= situation.arsenal.worth(*maker) * (1 + construction.underway(situation, *maker))) {
        construction.raise(situation, *maker);
      }
      return;
    }
    if (!workshops.produce(next->type)) return;
    next->worth += situation.arsenal.worth(next->type);
  }
}

void research(Situation& situation, Construction& construction, Workshops& workshops) {
  const auto& upgrades = situation.view.rules().upgrades;
  const UpgradeMask owned = situation.view.economy(*situation.view.seat()).upgrades;
  const auto id_of = [&](const Upgrade& upgrade) { return static_cast<UpgradeId>(&upgrade - upgrades.data()); };
  const Upgrade* best = least(upgrades, [&](const Upgrade& upgrade) -> std::optional<i64> {
    const UpgradeId id = id_of(upgrade);
    if ((upgrade.after & ~owned) != 0 || situation.view.can_research(id) == Refusal::already_researched)
      return std::nullopt;
    const i64 yield = benefit_of(situation, upgrade) / (upgrade.cost + 1);
    return cost_if(yield >= 40 * i64{situation.temperament.army_per_technology} && situation.arsenal.researcher_of(id),
                   -yield);
  });
  if (best == nullptr) return;
  const TypeId laboratory = *situation.arsenal.researcher_of(id_of(*best));
  if (construction.provide(situation, {laboratory}) && construction.provide(situation, best->needs)) {
    workshops.research(id_of(*best));
  }
}

}  // namespace muster::sim::bot
