#include "render/figures.hpp"

#include "render/fog.hpp"
#include "sim/math/random.hpp"

namespace muster::render {
namespace {

// In tiles.
constexpr float flying_height = 1.1F;
constexpr float turret_height = 0.1F;
const Point smoke_drift{0.55F, -1};

constexpr sim::Tick recoil_ticks = 7;
constexpr sim::Tick ticks_a_tool_frame = 3;

/// From -1 to 1 each way, and always the same for a seed.
Point scatter(u64 seed) {
  const u64 bits = sim::scramble(seed);
  return Point{bits & 255U, bits >> 8U & 255U} / 127.5F - 1.0F;
}

bool is_at_work(const sim::EntityView& unit) {
  const bool has_job = unit.order == sim::OrderKind::gather || unit.order == sim::OrderKind::repair;
  return has_job && unit.moved == sim::Vec2{};
}

}  // namespace

void Figures::add_unit(const sim::EntityView& unit, const Trace& trace) {
  const bool flies = unit.has(sim::trait::flies);
  Sprite pose = pose_of(unit);
  pose.heading = unit.facing;
  pose.turn = trace.facing_turn;
  // It is nearer to the eye.
  if (flies) pose.half_size *= 1.25F;

  Sprite body = pose;
  if (flies || unit.moved != sim::Vec2{} || trace.facing_turn != 0)
    body.frame = static_cast<u8>((view_->tick() + unit.id.slot()) % kit_->atlas->frames(body.picture));
  (*layers_)[flies ? Layer::smoke : Layer::shadows].push_back(
      shadow_of(body, flies ? flying_height : 0.08F + body.half_size.x * 0.12F));
  (*layers_)[flies ? Layer::air : Layer::hulls].push_back(body);

  const Layer top = flies ? Layer::air : Layer::turrets;
  if (unit.ore > 0) {
    pose.picture = kit_->cargo;
    (*layers_)[top].push_back(pose);
  }
  add_tool(top, pose, unit, trace);
  add_turret(top, pose, unit, trace);
}

void Figures::add_structure(const sim::EntityView& structure, const Trace& trace) {
  Sprite body = pose_of(structure);
  if (structure.has(sim::trait::unfinished | sim::trait::planned)) {
    add_unfinished(structure, body);
    return;
  }
  const sim::EntityType& type = view_->rules().types[structure.type];
  if (type.ore > 0) {
    const float left = std::min(static_cast<float>(structure.ore) / static_cast<float>(type.ore), 1.0F);
    body.half_size *= 0.62F + 0.42F * left;
  }
  // Mirrored, a field of them is less alike.
  if (type.ore > 0 && scatter(structure.id.raw).x > 0) body.half_size.x *= -1;
  (*layers_)[Layer::structures].push_back(body);
  add_turret(Layer::turrets, body, structure, trace);
  for (const Fixture& fixture : kit_->looks[structure.type].fixtures) add_fixture(structure, fixture);
  if (structure.has(sim::trait::building) && !structure.remembered) add_damage(structure);
}

void Figures::add_link(const sim::EntityView& from, const sim::EntityView& to) {
  const Point way = to_point(to.position - from.position);
  Sprite link = pose_of(from);
  link.at += way / 2.0F;
  link.half_size.x = glm::length(way) / 2;
  link.heading = heading_of(way);
  link.picture = kit_->looks[from.type].link.value();
  (*layers_)[Layer::ground_marks].push_back(shadow_of(link, 0.2F));
  (*layers_)[Layer::structures].push_back(link);
}

void Figures::add_hazard(const sim::TileRect& area) {
  const Rect pit = to_rect(area);
  const Colour light = light_at(*view_, pit.centre());
  const float radius = std::min(pit.size().x, pit.size().y) / 2;
  add_spinner(Layer::ground_marks,
              {.at = pit.centre(), .half_size = Point{radius}, .picture = kit_->quicksand, .tint = light}, 60, 0);
  for (const Point corner : {Point{0, 0}, Point{1, 0}, Point{0, 1}, Point{1, 1}}) {
    (*layers_)[Layer::ground_marks].push_back(
        {.at = pit.lerp(corner), .half_size = Point{0.6F}, .picture = kit_->warning, .tint = light});
  }
}

Sprite Figures::pose_of(const sim::EntityView& entity) const {
  const Look& look = kit_->looks[entity.type];
  return following(*view_, entity,
                   {.at = to_point(entity.position),
                    .half_size = Point{look.half_size},
                    .picture = look.body,
                    .tint = entity.remembered ? light_of(sim::Visibility::explored) : colours::white,
                    .team = kit_->seat_colours[entity.seat()]});
}

void Figures::add_turret(Layer layer, Sprite pose, const sim::EntityView& entity, const Trace& trace) {
  const std::optional<Picture> turret = kit_->looks[entity.type].turret;
  if (!turret) return;
  pose.picture = *turret;
  pose.heading = entity.aim;
  pose.turn = trace.aim_turn;
  if (const std::optional<sim::Tick> since = trace.ticks_since_firing(recoil_ticks)) {
    const float kick = 1 - static_cast<float>(*since) / recoil_ticks;
    pose.at -= direction_of(entity.aim) * (0.14F * kick * pose.half_size.x);
  }
  if (pose.half_size.x > 1) (*layers_)[layer].push_back(shadow_of(pose, turret_height));
  (*layers_)[layer].push_back(pose);
}

void Figures::add_tool(Layer layer, Sprite pose, const sim::EntityView& unit, const Trace& trace) {
  const std::optional<Picture> tool = kit_->looks[unit.type].tool;
  if (!tool) return;
  pose.picture = *tool;
  const u32 frames = kit_->atlas->frames(*tool);
  if (is_at_work(unit)) {
    pose.frame = static_cast<u8>((view_->tick() / ticks_a_tool_frame + unit.id.slot()) % frames);
    add_sparks(pose.at + direction_of(unit.facing) * pose.half_size.x,
               unit.order == sim::OrderKind::gather ? colours::flame : colours::arc_light, unit.id.raw);
  } else if (const std::optional<sim::Tick> since = trace.ticks_since_firing((frames - 1) * ticks_a_tool_frame)) {
    pose.frame = static_cast<u8>((1 + *since / ticks_a_tool_frame) % frames);
  }
  (*layers_)[layer].push_back(pose);
}

void Figures::add_unfinished(const sim::EntityView& building, Sprite body) {
  const Look& look = kit_->looks[building.type];
  Sprite plan = body;
  plan.half_size /= look.overhang;
  if (building.has(sim::trait::planned)) {
    plan.tint = colours::info.faded(0.45F);
    add_figure((*layers_)[Layer::ground_marks], look, plan);
    return;
  }
  Sprites& structures = (*layers_)[Layer::structures];
  Sprite site = plan;
  site.picture = kit_->site;
  structures.push_back(site);
  plan.tint = body.tint.lit_by(colours::info).faded(0.4F).with_alpha(50);
  add_figure(structures, look, plan);

  // It rises from the foot of its footprint to the top, along a line of welding.
  const float level = plan.half_size.y * (1 - 2 * to_float(building.progress));
  body.cut = static_cast<u8>(255 * (0.5F + 0.5F * level / body.half_size.y));
  structures.push_back(body);
  if (building.remembered) return;
  const Point seam = body.at + Point{0, level};
  structures.push_back({.at = seam,
                        .half_size = {plan.half_size.x * 1.3F, 0.13F},
                        .picture = kit_->glow,
                        .tint = colours::arc_light.glowing()});
  const u32 weld = building.id.raw + view_->tick() / 12;
  add_sparks(seam + Point{scatter(weld).x * plan.half_size.x * 0.8F, 0}, colours::arc_light, building.id.raw);
}

void Figures::add_fixture(const sim::EntityView& building, const Fixture& fixture) {
  const bool works = building.progress > sim::Fixed{} && !building.remembered;
  const i32 running = building.remembered ? 0 : 1;
  const u32 seed = building.id.raw + static_cast<u32>(std::abs(fixture.at.x + fixture.at.y * 3) * 100);
  const float pulse = 0.75F + 0.25F * std::sin(static_cast<float>((view_->tick() + seed) % 4096) * 0.15F);
  Sprite part = pose_of(building);
  part.at += fixture.at;
  part.half_size = Point{fixture.radius};
  switch (fixture.kind) {
    case Fixture::Kind::fan:
      part.picture = kit_->fan;
      add_spinner(Layer::structures, part, running * (works ? 4500 : 900), seed);
      break;
    case Fixture::Kind::radar:
      part.picture = kit_->radar;
      add_spinner(Layer::structures, shadow_of(part, 0.12F), running * 500, seed);
      add_spinner(Layer::structures, part, running * 500, seed);
      break;
    case Fixture::Kind::core:
      if (running != 0) add_glow(part.at, fixture.radius, colours::info.faded(pulse * (works ? 0.7F : 0.45F)));
      break;
    case Fixture::Kind::furnace:
      if (works) add_glow(part.at, fixture.radius, colours::firelight.faded(pulse * 0.6F));
      break;
    case Fixture::Kind::chimney:
      if (!works) break;
      add_plume({.at = part.at,
                 .travel = smoke_drift * 1.6F,
                 .half_size = part.half_size * 1.6F,
                 .lasts = 60,
                 .picture = kit_->smoke,
                 .life = Life::billowing,
                 .tint = colours::white},
                5, seed);
  }
}

void Figures::add_damage(const sim::EntityView& building) {
  const sim::EntityType& type = view_->rules().types[building.type];
  const float harm = 1 - static_cast<float>(building.health) / static_cast<float>(type.health);
  const float radius = to_float(type.radius);
  // The first breach opens when a quarter of its health is gone, and they burn once half is.
  const auto breaches = static_cast<u32>(std::clamp(harm * 4, 0.0F, static_cast<float>(type.footprint)));
  for (u32 breach = 0; breach < breaches; ++breach) {
    const u32 seed = building.id.raw * 4 + breach;
    const Point at = to_point(building.position) + scatter(seed) * radius * 0.6F;
    const float size = 0.35F + 0.2F * radius;
    (*layers_)[Layer::structures].push_back(
        {.at = at, .half_size = Point{size * 1.2F}, .picture = kit_->scorch, .tint = colours::black.faded(0.85F)});
    add_plume({.at = at,
               .travel = smoke_drift * (1.5F + radius * 0.6F),
               .half_size = Point{size * 2.4F},
               .lasts = 70,
               .picture = kit_->smoke,
               .life = Life::billowing,
               .tint = colours::soot},
              8, seed);
    if (harm < 0.5F) continue;
    add_glow(at, size * 2, colours::firelight.faded(0.45F));
    add_plume({.at = at,
               .travel = smoke_drift * size * 0.8F,
               .half_size = Point{size * 0.8F},
               .lasts = 16,
               .picture = kit_->fire,
               .life = Life::billowing,
               .tint = colours::white.with_alpha(170)},
              4, seed);
  }
}

void Figures::add_spinner(Layer layer, Sprite sprite, i32 turn_per_tick, u32 seed) {
  sprite.begins = static_cast<float>(view_->tick()) - 1;
  sprite.heading = {static_cast<u16>(sim::u64{view_->tick()} * turn_per_tick + sim::scramble(seed))};
  sprite.turn = static_cast<i16>(turn_per_tick);
  (*layers_)[layer].push_back(sprite);
}

void Figures::add_glow(Point at, float radius, Colour colour) {
  (*layers_)[Layer::structures].push_back(
      {.at = at, .half_size = Point{radius}, .picture = kit_->glow, .tint = colour.glowing()});
}

void Figures::add_sparks(Point at, Colour colour, u32 seed) {
  const Point flicker = scatter(u64{seed} << 32U | view_->tick() / 2);
  (*layers_)[Layer::smoke].push_back(
      {.at = at, .half_size = Point{0.22F + 0.1F * flicker.x}, .picture = kit_->glow, .tint = colour.glowing()});
  add_plume({.at = at,
             .half_size = Point{0.09F},
             .lasts = 9,
             .picture = kit_->glow,
             .life = Life::bursting,
             .tint = colour.glowing()},
            3, seed);
}

void Figures::add_plume(Sprite puff, u32 count, u32 seed) {
  const auto period = static_cast<u32>(puff.lasts);
  for (u32 index = 0; index < count; ++index) {
    const u32 clock = view_->tick() + seed % period + index * period / count;
    const Point stray = scatter((u64{seed} * count + index) << 32U | clock / period);
    Sprite copy = puff;
    copy.travel += stray * (puff.life == Life::bursting ? 0.5F : puff.half_size.x * 0.4F);
    copy.at += copy.travel;
    copy.begins = static_cast<float>(view_->tick()) - 1 - static_cast<float>(clock % period);
    copy.heading = {static_cast<u16>(static_cast<i32>(stray.x * 8000))};
    (*layers_)[Layer::smoke].push_back(copy);
  }
}

}  // namespace muster::render
