#include "render/looks.hpp"

#include "render/weapon_style.hpp"

namespace muster::render {
namespace {

constexpr float unit_overhang = 1.35F;
constexpr float structure_overhang = 1.25F;

/// In the units of a drawing that covers a square of `side`.
struct Fittings {
  float side = 0;
  std::vector<Fixture> fixtures;
};

std::vector<Fixture> fixtures_of(std::string_view drawing, float footprint) {
  using enum Fixture::Kind;
  static const std::map<std::string_view, Fittings> fittings{
      {"headquarters",
       {256,
        {{fan, {-96, -6}, 11},
         {fan, {96, -6}, 11},
         {radar, {58, -78}, 22},
         {furnace, {0, 94}, 36},
         {core, {0, -47}, 26}}}},
      {"factory",
       {256,
        {{fan, {85, 12}, 11},
         {fan, {85, 43}, 11},
         {chimney, {84, -116}, 36},
         {chimney, {84, -68}, 36},
         {furnace, {-58, 74}, 44},
         {furnace, {-2, 74}, 44}}}},
      {"airfield", {256, {{radar, {81, -116}, 23}, {furnace, {-56, -46}, 44}, {furnace, {0, 28}, 60}}}},
      {"depot", {192, {{fan, {-46, -64}, 11}, {fan, {46, -64}, 11}}}},
      {"generator", {128, {{core, {0, -34}, 44}}}},
      {"laboratory", {192, {{core, {0, -44}, 40}, {radar, {50, 37}, 22}, {furnace, {0, 76}, 26}}}},
  };
  const auto found = fittings.find(drawing);
  if (found == fittings.end()) return {};
  const float scale = footprint / found->second.side;
  std::vector<Fixture> fixtures = found->second.fixtures;
  for (Fixture& fixture : fixtures) fixture = {fixture.kind, fixture.at * scale, fixture.radius * scale};
  return fixtures;
}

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
  if (type.category != sim::Category::unit) return "icon_building";
  if (type.flies) return "icon_flier";
  if (!type.weapon) return "icon_worker";
  // By `WeaponStyle`.
  constexpr std::array icons{"icon_melee", "icon_scout", "icon_anti_air", "icon_tank", "icon_heavy", "icon_artillery"};
  return icons[static_cast<u8>(style_of(*type.weapon))];
}

Look look_of(const sim::EntityType& type, const Atlas& atlas) {
  const std::string drawing{atlas.find(type.name) ? type.name : stand_in_for(type)};
  Look look{.body = atlas[drawing],
            .tool = atlas.find(drawing + "_tool"),
            .link = atlas.find(drawing + "_link"),
            .icon = atlas[icon_for(type)],
            .fixtures = fixtures_of(drawing, static_cast<float>(type.footprint)),
            .turns = type.category == sim::Category::unit,
            .overhang = type.category == sim::Category::unit ? unit_overhang : structure_overhang};
  look.half_size = to_float(type.radius) * look.overhang;
  if (type.weapon && type.weapon->turret_turn_rate != 0)
    look.turret = atlas.find(drawing + "_turret").value_or(atlas["any_turret"]);
  return look;
}

}  // namespace

std::vector<Look> looks_of(const sim::Rules& rules, const Atlas& atlas) {
  std::vector<Look> looks(rules.types.size());
  std::ranges::transform(rules.types, looks.begin(), [&](const sim::EntityType& type) { return look_of(type, atlas); });
  return looks;
}

}  // namespace muster::render
