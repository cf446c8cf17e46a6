#include "render/looks.hpp"

namespace muster::render {
namespace {

/// A unit's drawing reaches past its circle, to leave room for barrels and blades.
constexpr float unit_overhang = 1.35F;

std::string_view stand_in_for(const sim::EntityType& type) {
  switch (type.category) {
    case sim::Category::building: return type.weapon ? "turret" : "any_building";
    case sim::Category::deposit: return "ore";
    case sim::Category::obstacle: return "boulder";
    case sim::Category::prop: return "crate";
    case sim::Category::unit: break;
  }
  if (type.flies) return "any_flier";
  return type.worker ? "worker" : "any_unit";
}

std::string_view icon_for(const sim::EntityType& type) {
  if (type.category == sim::Category::deposit) return "icon_artillery";
  if (type.category != sim::Category::unit) return "icon_tank";
  if (type.flies) return "icon_flier";
  if (!type.weapon) return "icon_worker";
  if (type.weapon->min_range > sim::Fixed{}) return "icon_artillery";
  return type.weapon->shot_speed > sim::Fixed{} ? "icon_tank" : "icon_melee";
}

Look look_of(const sim::EntityType& type, const Atlas& atlas) {
  const bool unit = type.category == sim::Category::unit;
  Look look{.body = atlas.find(type.name).value_or(atlas[stand_in_for(type)]),
            .icon = atlas[icon_for(type)],
            .half_size = to_float(type.radius) * (unit ? unit_overhang : 1),
            .height = static_cast<u8>(type.flies ? 60 : 8)};
  if (type.weapon && type.weapon->turret_turn_rate != 0) {
    look.turret = atlas.find(type.name + "_turret").value_or(atlas["any_turret"]);
  }
  return look;
}

}  // namespace

std::vector<Look> looks_of(const sim::Rules& rules, const Atlas& atlas) {
  std::vector<Look> looks(rules.types.size());
  std::ranges::transform(rules.types, looks.begin(), [&](const sim::EntityType& type) { return look_of(type, atlas); });
  return looks;
}

}  // namespace muster::render
