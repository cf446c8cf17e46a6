#include "sim/bot/arsenal.hpp"

#include <algorithm>

namespace muster::sim::bot {
namespace {

// These keep the sums within 64 bits under any rules.
constexpr i64 highest_rate = i64{1} << 30;
constexpr i64 highest_amount = i64{max_entities} * Force::whole;

template <class Id>
bool lists(const std::vector<Id>& ids, Id id) {
  return std::ranges::find(ids, id) != ids.end();
}

/// The start's types, what they make, and so on.
std::vector<TypeId> obtainable_types(const Rules& rules) {
  std::vector<TypeId> owned{rules.start_building};
  for (const TypeCount& units : rules.start_units) owned.push_back(units.type);
  std::vector<TypeId> made;
  for (std::size_t i = 0; i < owned.size(); ++i) {
    for (const TypeId type : rules.types[owned[i]].makes) {
      if (lists(made, type)) continue;
      made.push_back(type);
      owned.push_back(type);
    }
  }
  return made;
}

/// In percent, what a weapon gains in a crowd: range brings more ranks to bear, and splash hits the target's
/// neighbours.
i64 crowd_percent(const Weapon& weapon, const EntityType& target) {
  const i64 by_range = 28 + i64{(weapon.range - weapon.min_range / 2).raw} * 14 / Fixed::one;
  const i64 splash_percent = i64{weapon.splash.raw} * 100 / (target.radius * 2 + half_tile).raw;
  return by_range * std::min<i64>(100 + splash_percent * splash_percent / 14, 1000) / 100;
}

i64 kill_rate_of(const Rules& rules, const EntityType& shooter, const EntityType& target) {
  if (!shooter.weapon || !(target.flies ? shooter.weapon->hits_air : shooter.weapon->hits_ground)) return 0;
  const Weapon& weapon = *shooter.weapon;
  const i64 damage_percent = i64{weapon.damage} * rules.damage_kinds[weapon.kind].percent[target.armour];
  if (damage_percent == 0) return 0;
  const i64 shots = (i64{target.health} * 100 + damage_percent - 1) / damage_percent;
  return std::clamp<i64>(i64{target.cost} * crowd_percent(weapon, target) * 100 / (shots * weapon.reload), 1,
                         highest_rate);
}

}  // namespace

std::optional<TypeId> Arsenal::best(auto&& score) const {
  std::optional<TypeId> chosen;
  i64 highest = 0;
  for (const TypeId type : obtainable_) {
    const i64 points = score(rules_->types[type]);
    if (points <= highest) continue;
    highest = points;
    chosen = type;
  }
  return chosen;
}

std::optional<TypeId> Arsenal::cheapest_building(auto&& fits) const {
  return best([&](const EntityType& type) {
    return type.category == Category::building && fits(type) ? max_amount + 1 - type.cost : 0;
  });
}

Arsenal::Arsenal(const Rules& rules) : rules_(&rules), obtainable_(obtainable_types(rules)) {
  for (const EntityType& shooter : rules.types) {
    for (const EntityType& target : rules.types) kill_rates_.push_back(kill_rate_of(rules, shooter, target));
  }
  const auto fights = [](const EntityType& type) {
    return type.category == Category::unit && type.weapon && !type.worker;
  };
  std::ranges::copy_if(obtainable_, std::back_inserter(fighters_), [&](TypeId id) { return fights(rules.types[id]); });

  const auto for_its_cost = [](i64 merit, const EntityType& type) { return merit * max_amount / (type.cost + 1); };
  worker_ = best([&](const EntityType& type) {
    return type.worker ? for_its_cost(type.worker->carry, type) / type.worker->mining_time + 1 : 0;
  });
  scout_ = best([&](const EntityType& type) {
    return fights(type) && type.needs.empty() ? for_its_cost((type.speed * type.sight).raw, type) : 0;
  });
  generator_ = best(
      [&](const EntityType& type) { return type.category == Category::building ? for_its_cost(type.power, type) : 0; });
  turret_ = cheapest_building([](const EntityType& type) { return type.weapon && type.weapon->hits_ground; });
  depot_ = cheapest_building([](const EntityType& type) { return type.depot; });
}

std::optional<TypeId> Arsenal::maker_of(TypeId unit) const {
  return cheapest_building([&](const EntityType& type) { return lists(type.makes, unit); });
}

std::optional<TypeId> Arsenal::researcher_of(UpgradeId upgrade) const {
  return cheapest_building([&](const EntityType& type) { return lists(type.researches, upgrade); });
}

i64 Arsenal::worth(const Force& force) const {
  i64 total = 0;
  for (std::size_t type = 0; type < force.amounts.size(); ++type) {
    total += force.amounts[type] * worth(static_cast<TypeId>(type));
  }
  return total / Force::whole;
}

void Arsenal::add(Force& force, TypeId type, i32 health) const {
  // The wounded still hit as hard, so they keep half their count.
  force.amounts[type] += (Force::whole + health * Force::whole / rules_->types[type].health) / 2;
}

// Lanchester's square law: a force's strength is the root of what it has to lose times how fast it kills.
i64 Arsenal::strength(const Force& force, const Force& against) const {
  constexpr i64 all = 1024;
  const i64 their_worth = std::max<i64>(worth(against), 1) * Force::whole;
  i64 killing = 0;
  for (std::size_t target = 0; target < against.amounts.size(); ++target) {
    const i64 share = against.amounts[target] * worth(static_cast<TypeId>(target)) * all / their_worth;
    for (std::size_t shooter = 0; share != 0 && shooter < force.amounts.size(); ++shooter) {
      killing += kill_rate(static_cast<TypeId>(shooter), static_cast<TypeId>(target)) * share / all *
                 std::min(force.amounts[shooter], highest_amount);
    }
  }
  return i64{square_root(killing)} * square_root(worth(force) * all);
}

i32 Arsenal::odds(const Force& ours, const Force& theirs) const {
  if (worth(theirs) == 0) return overwhelming;
  const i64 percent = strength(ours, theirs) * 100 / std::max<i64>(strength(theirs, ours), 1);
  return static_cast<i32>(std::min<i64>(percent, overwhelming));
}

}  // namespace muster::sim::bot
