#include "sim/state/stats.hpp"

#include <algorithm>

namespace muster::sim {

Stats stats_of(const Rules& rules, TypeId type, UpgradeMask upgrades) {
  const auto upgraded = [&](Stat stat, i32 base, i32 limit) {
    i64 percent = 100;
    for (std::size_t index = 0; index < rules.upgrades.size(); ++index) {
      const Upgrade& upgrade = rules.upgrades[index];
      if ((upgrades >> index & 1U) != 0 && upgrade.stat == stat && std::ranges::count(upgrade.types, type) != 0) {
        percent += upgrade.percent;
      }
    }
    return static_cast<i32>(std::min<i64>((base * percent + 50) / 100, limit));
  };
  const EntityType& base = rules.types[type];
  const Weapon weapon = base.weapon.value_or(Weapon{});
  return {
      .radius = base.radius,
      .speed = {upgraded(Stat::speed, base.speed.raw, max_unit_speed.raw)},
      .sight = {upgraded(Stat::sight, base.sight.raw, max_reach.raw)},
      .range = {upgraded(Stat::range, weapon.range.raw, max_reach.raw)},
      .turn_rate = base.turn_rate,
      .damage = upgraded(Stat::damage, weapon.damage, max_amount),
      .toughness = upgraded(Stat::toughness, 100, max_amount),
      .carry = upgraded(Stat::carry, base.worker.value_or(Worker{}).carry, max_amount),
  };
}

}  // namespace muster::sim
