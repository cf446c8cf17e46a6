#pragma once

#include "sim/data/setup.hpp"

namespace muster::sim::bot {

constexpr Tick seconds(i32 count) { return static_cast<Tick>(count * ticks_per_second); }
constexpr Tick minutes(i32 count) { return seconds(60 * count); }

/// All that sets the levels apart. Odds are in percent: at 100 two forces are an even match.
struct Temperament {
  /// Between looks at the world.
  Tick reaction_time;
  i32 most_workers;
  /// How many buildings that make workers it wants.
  i32 worker_makers;
  /// How many workers raise a depot together.
  i32 depot_builders = 1;
  i32 turrets_per_base;
  i32 scouts;
  /// The power to which it raises a unit's odds against the enemy when it chooses what to make.
  i32 counter_sharpness;
  /// It buys technology when its army is worth this many times the price.
  i32 army_per_technology;
  /// When it means to reach the enemy.
  Tick first_attack;
  i32 attack_odds;
  i32 retreat_odds;
  /// Whether it closes up a column before it attacks.
  bool regroups = false;
};

constexpr Temperament temperament_of(BotLevel level) {
  constexpr std::array<Temperament, 3> levels{{
      {.reaction_time = seconds(2),
       .most_workers = 30,
       .worker_makers = 1,
       .turrets_per_base = 1,
       .scouts = 1,
       .counter_sharpness = 1,
       .army_per_technology = 10,
       .first_attack = minutes(11),
       .attack_odds = 100,
       .retreat_odds = 40},
      {.reaction_time = seconds(1),
       .most_workers = 60,
       .worker_makers = 1,
       .turrets_per_base = 2,
       .scouts = 1,
       .counter_sharpness = 2,
       .army_per_technology = 6,
       .first_attack = minutes(9),
       .attack_odds = 130,
       .retreat_odds = 65},
      {.reaction_time = seconds(1) / 2,
       .most_workers = 190,
       .worker_makers = 3,
       .depot_builders = 4,
       .turrets_per_base = 2,
       .scouts = 2,
       .counter_sharpness = 4,
       .army_per_technology = 4,
       .first_attack = minutes(8),
       .attack_odds = 150,
       .retreat_odds = 80,
       .regroups = true},
  }};
  return levels[static_cast<u8>(level)];
}

}  // namespace muster::sim::bot
