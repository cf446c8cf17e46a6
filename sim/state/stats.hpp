#pragma once

#include "sim/data/rules.hpp"

namespace muster::sim {

/// A type's numbers for one seat, with its upgrades applied.
struct Stats {
  Fixed radius;
  Fixed speed;
  Fixed sight;
  Fixed range;
  i32 turn_rate = 0;
  i32 damage = 0;
  /// Damage taken is divided by this many hundredths.
  i32 toughness = 100;
  i32 carry = 0;

  friend bool operator==(const Stats&, const Stats&) = default;
};

Stats stats_of(const Rules& rules, TypeId type, UpgradeMask upgrades);

}  // namespace muster::sim
