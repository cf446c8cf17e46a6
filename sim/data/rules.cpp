#include "sim/data/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/data/toml_value.hpp"
#include "sim/math/angle.hpp"

namespace muster::sim {
namespace {

constexpr i32 rules_format = 1;
/// Of armour, and of damage.
constexpr std::size_t max_kinds = 16;
constexpr i32 max_share = 1000;

// In the order of their enums.
constexpr std::array<std::string_view, 5> category_names{"unit", "building", "deposit", "obstacle", "prop"};
constexpr std::array<std::string_view, 6> stat_names{"damage", "range", "speed", "sight", "toughness", "carry"};

constexpr std::string_view name_of(Category category) { return category_names[static_cast<u8>(category)]; }

std::vector<std::string_view> keys_of(Category category) {
  switch (category) {
    case Category::unit:
      return {"name",  "cost", "build_time", "health", "armour", "sight", "radius",
              "speed", "turn", "flies",      "weapon", "worker", "makes", "needs"};
    case Category::building:
      return {"name",  "cost",  "build_time", "health", "armour", "sight",      "footprint",
              "power", "depot", "vital",      "weapon", "makes",  "researches", "needs"};
    case Category::deposit: return {"name", "footprint", "ore", "miners"};
    case Category::obstacle: return {"name", "footprint", "health", "armour"};
    case Category::prop: break;
  }
  return {"name", "footprint"};
}

template <class Named>
std::optional<u8> index_named(const std::vector<Named>& list, std::string_view name) {
  const auto found = std::ranges::find(list, name, &Named::name);
  return found == list.end() ? std::nullopt : std::optional{static_cast<u8>(found - list.begin())};
}

std::string unused_name(const TomlValue& value, std::span<const std::string_view> used) {
  std::string name = value.name();
  if (std::ranges::find(used, name) != used.end()) value.fail(fmt::format("the name {} is used twice", excerpt(name)));
  return name;
}

template <class Named>
std::vector<std::string_view> names_in(const std::vector<Named>& list) {
  std::vector<std::string_view> names(list.size());
  std::ranges::transform(list, names.begin(), &Named::name);
  return names;
}

Fixed per_tick(Fixed per_second) { return {(per_second.raw + ticks_per_second / 2) / ticks_per_second}; }

i32 read_turn_rate(const TomlValue& degrees_a_second) {
  constexpr i32 half_turn_a_tick = 180 * ticks_per_second;
  constexpr i32 usual = 720;
  return degrees_a_second.integer(1, half_turn_a_tick, usual) * Angle::full_turn / (360 * ticks_per_second);
}

Worker read_worker(const TomlValue& table) {
  table.allow_keys({"carry", "mining_time"});
  return {table["carry"].integer(1, max_amount), table["mining_time"].ticks(1, max_duration)};
}

/// Reads in two passes, names first, so that an entry may refer to a later one.
class RulesReader {
 public:
  Rules read(const TomlValue& file) && {
    file.check_format(rules_format);
    file.allow_keys({"format", "armours", "start", "battle", "economy", "stances", "damage", "unit", "building",
                     "deposit", "obstacle", "prop", "upgrade"});
    read_armours(file["armours"]);
    for (const TomlValue& table : file["damage"].items(max_kinds)) read_damage_kind(table);

    const std::vector<TomlValue> types = name_types(file);
    const std::vector<TomlValue> upgrades = file["upgrade"].items(max_upgrades);
    for (const TomlValue& table : upgrades) {
      table.allow_keys({"name", "cost", "research_time", "needs", "after", "stat", "percent", "types"});
      rules_.upgrades.push_back({.name = unused_name(table["name"], names_in(rules_.upgrades))});
    }
    for (std::size_t i = 0; i < types.size(); ++i) read_type(types[i], rules_.types[i]);
    for (std::size_t i = 0; i < upgrades.size(); ++i) read_upgrade(upgrades[i], static_cast<UpgradeId>(i));

    read_openings(file["start"], file["battle"]);
    read_settings(file["economy"], file["stances"]);
    return std::move(rules_);
  }

 private:
  std::vector<std::string_view> armours() const { return {rules_.armour_kinds.begin(), rules_.armour_kinds.end()}; }

  void read_armours(const TomlValue& list) {
    for (const TomlValue& item : list.items(max_kinds)) rules_.armour_kinds.push_back(unused_name(item, armours()));
    if (rules_.armour_kinds.empty()) list.fail("`armours` must list at least one kind of armour");
  }

  void read_damage_kind(const TomlValue& table) {
    table.allow_keys({"name", "percent"});
    DamageKind kind{.name = unused_name(table["name"], names_in(rules_.damage_kinds))};
    const TomlValue percent = table["percent"];
    percent.allow_keys(armours());
    for (const std::string_view armour : armours())
      kind.percent.push_back(percent[armour].integer(0, max_percent, 100));
    rules_.damage_kinds.push_back(std::move(kind));
  }

  /// Returns the table of each type.
  std::vector<TomlValue> name_types(const TomlValue& file) {
    std::vector<std::pair<TomlValue, Category>> listed;
    for (std::size_t category = 0; category < category_names.size(); ++category) {
      for (const TomlValue& table : file[category_names[category]].items(max_types)) {
        listed.emplace_back(table, static_cast<Category>(category));
      }
    }
    std::ranges::stable_sort(listed, {}, [](const auto& entry) { return entry.first.line(); });

    std::vector<TomlValue> tables;
    for (const auto& [table, category] : listed) {
      if (tables.size() == max_types) table.fail(fmt::format("the rules may have at most {} types", max_types));
      table.allow_keys(keys_of(category));
      rules_.types.push_back({.name = unused_name(table["name"], names_in(rules_.types)), .category = category});
      tables.push_back(table);
    }
    return tables;
  }

  TypeId read_type_name(const TomlValue& value, std::optional<Category> category) const {
    const auto type = static_cast<TypeId>(value.choice(names_in(rules_.types)));
    const EntityType& found = rules_.types[type];
    if (category && found.category != *category) {
      value.fail(fmt::format("{} is not a {}, as it must be here", excerpt(found.name), name_of(*category)));
    }
    return type;
  }

  std::vector<TypeId> read_type_names(const TomlValue& list, std::optional<Category> category) const {
    std::vector<TypeId> types;
    for (const TomlValue& item : list.items(max_types)) {
      const TypeId type = read_type_name(item, category);
      if (std::ranges::count(types, type) != 0) item.fail(fmt::format("{} is listed twice", excerpt(item.name())));
      types.push_back(type);
    }
    return types;
  }

  UpgradeId read_upgrade_name(const TomlValue& value) const {
    return static_cast<UpgradeId>(value.choice(names_in(rules_.upgrades)));
  }

  void read_type(const TomlValue& table, EntityType& type) const {
    if (type.category == Category::unit) {
      read_unit(table, type);
    } else {
      type.footprint = table["footprint"].integer(1, max_footprint);
      type.radius = half_tile * type.footprint;
    }
    if (type.category == Category::building) read_building(table, type);
    if (type.category == Category::deposit) {
      constexpr i32 max_miners = 16;
      type.ore = table["ore"].integer(1, max_amount);
      type.miners = table["miners"].integer(1, max_miners, 1);
    }
    if (type.category == Category::deposit || type.category == Category::prop) return;

    type.health = table["health"].integer(1, max_amount);
    if (table["armour"]) type.armour = static_cast<u8>(table["armour"].choice(armours()));
    if (type.category == Category::obstacle) return;

    type.cost = table["cost"].integer(0, max_amount, 0);
    type.build_time = table["build_time"].ticks(1, max_duration, 1);
    type.sight = table["sight"].number(1_tiles, max_reach);
    type.needs = read_type_names(table["needs"], Category::building);
    if (table["weapon"]) type.weapon = read_weapon(table["weapon"]);
  }

  void read_unit(const TomlValue& table, EntityType& type) const {
    type.radius = table["radius"].number(min_unit_radius, max_unit_radius);
    type.speed = per_tick(table["speed"].number(Fixed::ratio(1, 4), max_unit_speed * ticks_per_second));
    type.turn_rate = read_turn_rate(table["turn"]);
    type.flies = table["flies"].flag(false);
    if (table["worker"]) type.worker = read_worker(table["worker"]);
    if (type.worker && type.flies) table["flies"].fail("a worker cannot fly");
    type.makes = read_type_names(table["makes"], Category::building);
    if (!type.worker && !type.makes.empty()) table["makes"].fail("only a unit with `worker` can make buildings");
  }

  void read_building(const TomlValue& table, EntityType& type) const {
    type.power = table["power"].integer(-max_amount, max_amount, 0);
    type.depot = table["depot"].flag(false);
    type.vital = table["vital"].flag(true);
    type.makes = read_type_names(table["makes"], Category::unit);
    for (const TomlValue& item : table["researches"].items(max_upgrades)) {
      type.researches.push_back(read_upgrade_name(item));
    }
  }

  Weapon read_weapon(const TomlValue& table) const {
    table.allow_keys({"damage", "kind", "range", "min_range", "reload", "shot_speed", "splash", "hits", "turret_turn"});
    Weapon weapon;
    weapon.damage = table["damage"].integer(1, max_amount);
    weapon.kind = static_cast<u8>(table["kind"].choice(names_in(rules_.damage_kinds)));
    weapon.range = table["range"].number(Fixed::ratio(1, 10), max_reach);
    weapon.min_range = table["min_range"].number({}, max_reach, Fixed{});
    if (weapon.min_range >= weapon.range) table["min_range"].fail("`min_range` must be less than `range`");
    weapon.reload = table["reload"].ticks(1, max_duration);
    weapon.shot_speed = per_tick(table["shot_speed"].number(1_tiles, max_reach * ticks_per_second, Fixed{}));
    weapon.splash = table["splash"].number({}, max_reach, Fixed{});
    if (table["turret_turn"]) weapon.turret_turn_rate = read_turn_rate(table["turret_turn"]);

    if (const TomlValue hits = table["hits"]) {
      constexpr std::array<std::string_view, 2> layers{"ground", "air"};
      weapon.hits_ground = false;
      for (const TomlValue& layer : hits.items(layers.size())) {
        (layer.choice(layers) == 0 ? weapon.hits_ground : weapon.hits_air) = true;
      }
      if (!weapon.hits_ground && !weapon.hits_air) hits.fail("`hits` must list ground, air or both");
    }
    return weapon;
  }

  void read_upgrade(const TomlValue& table, UpgradeId id) {
    Upgrade& upgrade = rules_.upgrades[id];
    upgrade.cost = table["cost"].integer(0, max_amount, 0);
    upgrade.research_time = table["research_time"].ticks(1, max_duration, 1);
    upgrade.needs = read_type_names(table["needs"], Category::building);
    for (const TomlValue& item : table["after"].items(max_upgrades)) {
      const UpgradeId earlier = read_upgrade_name(item);
      if (earlier >= id) item.fail("`after` may name only upgrades that are listed before this one");
      upgrade.after |= UpgradeMask{1} << earlier;
    }
    upgrade.stat = static_cast<Stat>(table["stat"].choice(stat_names));
    upgrade.percent = table["percent"].integer(1, max_percent);
    upgrade.types = read_type_names(table["types"], std::nullopt);
    if (upgrade.types.empty()) table["types"].fail("`types` must list what the upgrade improves");
  }

  std::vector<TypeCount> read_unit_counts(const TomlValue& list) const {
    std::vector<TypeCount> counts;
    for (const TomlValue& item : list.items(max_types)) {
      item.allow_keys({"type", "count"});
      counts.push_back({read_type_name(item["type"], Category::unit), item["count"].integer(1, max_share, 1)});
    }
    return counts;
  }

  void read_openings(const TomlValue& start, const TomlValue& battle) {
    start.allow_keys({"ore", "building", "units"});
    rules_.start_ore = start["ore"].integer(0, max_amount, 0);
    rules_.start_building = read_type_name(start["building"], Category::building);
    rules_.start_units = read_unit_counts(start["units"]);

    battle.allow_keys({"army"});
    rules_.battle_army = read_unit_counts(battle["army"]);
    if (rules_.battle_army.empty()) battle["army"].fail("`army` under [battle] must list at least one unit");
  }

  void read_settings(const TomlValue& economy, const TomlValue& stances) {
    constexpr i32 max_deposit_margin = 8;
    economy.allow_keys({"min_power_percent", "repair_cost_percent", "deposit_margin"});
    rules_.min_power_percent = economy["min_power_percent"].integer(1, 100, 100);
    rules_.repair_cost_percent = economy["repair_cost_percent"].integer(0, max_percent, 0);
    rules_.deposit_margin = economy["deposit_margin"].integer(0, max_deposit_margin, 0);

    stances.allow_keys({"aggressive_leash", "defensive_leash"});
    rules_.aggressive_leash = stances["aggressive_leash"].number({}, max_reach, 24_tiles);
    rules_.defensive_leash = stances["defensive_leash"].number({}, max_reach, 5_tiles);
  }

  Rules rules_;
};

}  // namespace

std::optional<TypeId> Rules::find_type(std::string_view name) const { return index_named(types, name); }

std::optional<UpgradeId> Rules::find_upgrade(std::string_view name) const { return index_named(upgrades, name); }

Rules parse_rules(std::string_view text, std::string_view source, UnknownKeys unknown_keys) {
  Rules rules = RulesReader().read(TomlValue::parse(text, source, unknown_keys));
  rules.text = text;
  return rules;
}

}  // namespace muster::sim
