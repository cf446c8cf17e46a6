#include "sim/systems/damage.hpp"

#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"

namespace muster::sim {
namespace {

/// An idle unit turns on an attacker that only its friends can see.
void provoke(World& world, Row victim, EntityId shooter) {
  Entities& entities = world.entities;
  if (entities.target[victim] || !world.has(victim, trait::armed) || world.has(victim, trait::unfinished)) return;
  const Row attacker = world.find(shooter);
  if (attacker != no_row && can_hit(*world.type_of(victim).weapon, entities.traits[attacker]))
    entities.target[victim] = shooter;
}

void strike(Context& context, EntityId shooter, TypeId shooter_type, Row victim, i32 percent) {
  World& world = context.world;
  const Rules& rules = world.rules();
  const i64 through = rules.damage_kinds[rules.types[shooter_type].weapon->kind].percent[world.type_of(victim).armour];
  const i64 scaled = world.stats_of(shooter.seat(), shooter_type).damage * through * percent;
  if (scaled == 0) return;
  const i64 divisor = i64{100} * world.stats_of(victim).toughness;
  harm(context, victim, static_cast<i32>(std::max<i64>(1, (scaled + divisor / 2) / divisor)), shooter.seat());
  provoke(world, victim, shooter);
}

/// Splash falls to half at its edge.
void burst(Context& context, EntityId shooter, TypeId shooter_type, Vec2 at) {
  const World& world = context.world;
  const Weapon& weapon = *world.rules().types[shooter_type].weapon;
  const Box nearby = Box::around(at, weapon.splash + half_tile * max_footprint);
  world.tree.for_each_in(nearby, 0, [&](const Quadtree::Item& item) {
    const Shape shape{item.position, item.radius(), (item.tags & tag::unit) == 0};
    if (!shape.is_within(weapon.splash, at) || world.team_of(item.row) == world.teams[shooter.seat()] ||
        !can_hit(weapon, world.entities.traits[item.row])) {
      return;
    }
    const Fixed gap = std::max(Fixed{}, distance(shape.core_toward(at), at) - shape.rim());
    strike(context, shooter, shooter_type, item.row, 100 - (gap / weapon.splash * 50).floor());
  });
}

void land(Context& context, EntityId shooter, TypeId shooter_type, EntityId target, Vec2 at) {
  const World& world = context.world;
  if (world.rules().types[shooter_type].weapon->splash > Fixed{}) {
    burst(context, shooter, shooter_type, at);
  } else if (const Row victim = world.find(target); victim != no_row) {
    strike(context, shooter, shooter_type, victim, 100);
    at = shape_of(world, victim).core_toward(at);
  }
  context.emit({.kind = EventKind::impact,
                .seat = shooter.seat(),
                .type = shooter_type,
                .seen_by = world.teams_watching(at),
                .entity = shooter,
                .at = at});
}

void launch(Context& context, const Discharge& discharge) {
  World& world = context.world;
  const Entities& entities = world.entities;
  const EntityId shooter = entities.id[discharge.shooter];
  const TypeId type = entities.type[discharge.shooter];
  const Vec2 from = entities.position[discharge.shooter];
  const Vec2 to = shape_of(world, discharge.target).core_toward(from);
  const Fixed speed = world.type_of(discharge.shooter).weapon->shot_speed;
  const i32 flight = speed > Fixed{} ? bearing(to - from).distance.raw / speed.raw : 0;
  context.emit(EventKind::fired, discharge.shooter, flight);
  context.events.back().to = to;
  if (flight == 0) {
    land(context, shooter, type, entities.id[discharge.target], to);
    return;
  }
  Shots& shots = world.shots;
  const u32 shot = add_row(shots);
  shots.fired[shot] = world.tick();
  shots.lands[shot] = world.tick() + flight;
  shots.from[shot] = from;
  shots.to[shot] = to;
  shots.target[shot] = entities.id[discharge.target];
  shots.shooter[shot] = shooter;
  shots.shooter_type[shot] = type;
}

}  // namespace

void harm(Context& context, Row victim, i32 amount, Seat by) {
  World& world = context.world;
  if (!world.has(victim, trait::harmable) || world.has(victim, trait::planned) || is_doomed(world, victim)) return;
  const Seat seat = world.seat_of(victim);
  if (world.tick() >= world.seats.next_alarm[seat]) {
    world.seats.next_alarm[seat] = world.tick() + ticks_per_second;
    context.tell(seat, {.kind = EventKind::attacked,
                        .type = world.entities.type[victim],
                        .entity = world.entities.id[victim],
                        .at = world.entities.position[victim]});
  }
  if (amount < world.entities.health[victim]) {
    world.entities.health[victim] -= amount;
    return;
  }
  doom(context, victim);
  ++world.seats.losses[seat];
  if (seat != neutral_seat) ++world.seats.kills[by];
  NamedObjects& named = world.named_objects;
  if (const auto found = std::ranges::find(named.id, world.entities.id[victim]); found != named.id.end()) {
    named.destroyed_by[found - named.id.begin()] = by;
  }
}

void deal_damage(Context& context) {
  Shots& shots = context.world.shots;
  const Tick now = context.world.tick();
  keep_rows(shots, [&](u32 shot) {
    if (shots.lands[shot] > now) return true;
    land(context, shots.shooter[shot], shots.shooter_type[shot], shots.target[shot], shots.to[shot]);
    return false;
  });
  for (const Context::ChunkOutput& output : context.outputs) {
    for (const Discharge& discharge : output.discharges) launch(context, discharge);
  }
}

}  // namespace muster::sim
