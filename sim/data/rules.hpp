#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/error.hpp"
#include "sim/math/fixed.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

// The rules file speaks in seconds, tiles and degrees. Here times are ticks, speeds are tiles a tick, and turn rates
// are 65,536ths of a turn a tick.

// Bounds that the systems rely on, held by the parser.
inline constexpr Fixed min_unit_radius = Fixed::ratio(1, 4);
inline constexpr Fixed max_unit_radius = Fixed::ratio(9, 10);
inline constexpr Fixed max_unit_speed = Fixed::ratio(1, 4);
inline constexpr Fixed max_reach = 32_tiles;  ///< of sight, range and splash
inline constexpr i32 max_footprint = 6;
inline constexpr i32 max_amount = 1'000'000;  ///< of cost, health, damage, ore, cargo and power
inline constexpr i32 max_duration = 600 * ticks_per_second;
inline constexpr i32 max_percent = 1000;

enum class Category : u8 {
  unit,
  building,
  deposit,   ///< ore to mine; cannot be harmed
  obstacle,  ///< blocks its tiles until it is shot away
  prop,      ///< only seen, such as a crate
};

struct Weapon {
  i32 damage = 0;
  /// An index into `Rules::damage_kinds`.
  u8 kind = 0;
  /// Measured between edges.
  Fixed range;
  Fixed min_range;
  i32 reload = 1;
  /// Zero hits at once.
  Fixed shot_speed;
  /// A shot with splash flies to a place and harms all enemies there; one without follows its target.
  Fixed splash;
  bool hits_ground = true;
  bool hits_air = false;
  /// Zero for a weapon fixed to the hull, which fires only while the unit stands.
  i32 turret_turn_rate = 0;
};

struct Worker {
  i32 carry = 0;
  i32 mining_time = 1;
};

struct EntityType {
  std::string name;
  Category category = Category::unit;
  i32 cost = 0;
  /// For a building, with one worker.
  i32 build_time = 1;
  i32 health = 1;
  /// An index into `Rules::armour_kinds`.
  u8 armour = 0;
  Fixed sight;
  /// Of a unit; half the footprint of anything else. A ground unit over half a tile needs gaps two tiles wide.
  Fixed radius;
  /// The side of the square of tiles it stands on; 0 for a unit.
  i32 footprint = 0;
  Fixed speed;
  i32 turn_rate = 0;
  bool flies = false;
  /// Supplied if positive, drawn if negative.
  i32 power = 0;
  /// Workers deliver ore here.
  bool depot = false;
  /// False for walls and turrets: a seat with nothing else left is beaten.
  bool vital = true;
  /// What a deposit holds, and how many workers can mine it at once.
  i32 ore = 0;
  i32 miners = 0;
  std::optional<Weapon> weapon;
  std::optional<Worker> worker;
  /// Units that a building makes, or buildings that a worker raises.
  std::vector<TypeId> makes;
  std::vector<UpgradeId> researches;
  /// Finished buildings that the seat must own.
  std::vector<TypeId> needs;
};

enum class Stat : u8 { damage, range, speed, sight, toughness, carry };

struct Upgrade {
  std::string name;
  i32 cost = 0;
  i32 research_time = 1;
  std::vector<TypeId> needs;
  UpgradeMask after = 0;
  /// Raises `stat` of `types` by `percent`. Upgrades to one stat add up.
  Stat stat = Stat::damage;
  i32 percent = 0;
  std::vector<TypeId> types;
};

struct DamageKind {
  std::string name;
  /// Of the damage that gets through, for each armour kind.
  std::vector<i32> percent;
};

struct TypeCount {
  TypeId type = 0;
  i32 count = 0;
};

struct Rules {
  /// The file that these rules were read from, which travels with the match.
  std::string text;
  std::vector<std::string> armour_kinds;
  std::vector<DamageKind> damage_kinds;
  /// In the order of the file, as are the other lists.
  std::vector<EntityType> types;
  std::vector<Upgrade> upgrades;

  i32 start_ore = 0;
  TypeId start_building = 0;
  std::vector<TypeCount> start_units;
  /// The mix of units in a battle, as shares.
  std::vector<TypeCount> battle_army;

  /// The slowest that a power shortage makes factories and turrets, in percent.
  i32 min_power_percent = 100;
  /// What repairing from nothing to whole costs, in percent of the price.
  i32 repair_cost_percent = 0;
  /// How close to a deposit a building may stand, in tiles.
  i32 deposit_margin = 0;
  /// How far a unit follows an enemy from where it stood, by stance.
  Fixed aggressive_leash;
  Fixed defensive_leash;

  std::optional<TypeId> find_type(std::string_view name) const;
  std::optional<UpgradeId> find_upgrade(std::string_view name) const;
};

/// `source` names the text in errors. Throws `DataError`.
Rules parse_rules(std::string_view text, std::string_view source, UnknownKeys unknown_keys = UnknownKeys::refuse);

/// The text of the rules that ship.
std::string_view standard_rules_text();

}  // namespace muster::sim
