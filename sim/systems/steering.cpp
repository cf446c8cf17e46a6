#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

constexpr u8 squeezing_stall = 96;

/// Friends can wedge each other against a wall, or against those who will not give way. So one that has been stuck
/// there for long slips through them, for half a second in every four: no jam among friends lasts.
bool may_squeeze(const World& world, Row row) {
  const Entities& entities = world.entities;
  if ((entities.gait[row] & gait::chasing) != 0 || (entities.id[row].slot() + world.tick() / 16) % 8 != 0) return false;
  const Girth girth = girth_of(world.stats_of(row).radius);
  return (entities.gait[row] & gait::keeps_side) != 0 ||
         world.passability->clearance(girth, node_at(girth, entities.position[row])) <= 1;
}

/// For a unit that is not walking.
bool has_done_its_order(const World& world, Row row) {
  const Entities& entities = world.entities;
  switch (entities.order[row]) {
    case OrderKind::move:
    case OrderKind::attack_move:
    case OrderKind::patrol:
    case OrderKind::defend:
    case OrderKind::attack: return (entities.gait[row] & (gait::chasing | gait::firing)) == 0;
    case OrderKind::guard: return world.find({entities.subject[row]}) == no_row;
    case OrderKind::stop:
    case OrderKind::hold: return entities.queue[row] != no_link;
    default: return false;
  }
}

/// A target that died in the fog is not known to be dead until the team looks.
bool knows_target_is_gone(const World& world, Row row) {
  const Entities& entities = world.entities;
  return world.find({entities.subject[row]}) == no_row &&
         (world.teams_watching(entities.goal[row]) & team_bit(world.team_of(row))) != 0;
}

/// The direction and length of this tick's step.
Bearing stride(World& world, Row row) {
  Entities& entities = world.entities;
  const Stats& stats = world.stats_of(row);
  Gait& flags = entities.gait[row];
  const Vec2 ahead = entities.via[row] - entities.position[row];
  const Fixed speed = (flags & gait::chasing) != 0 ? stats.speed : std::min(stats.speed, Fixed{entities.pace[row]});
  if (length_squared(ahead) <= speed.squared()) {
    if ((flags & gait::last_leg) != 0) {
      halt(entities, row);
    } else {
      flags |= gait::rethink;
    }
    return bearing(ahead);
  }
  if ((flags & gait::turning) != 0) {
    const Angle wanted = angle_of(ahead);
    Angle& facing = entities.facing[row];
    facing = turned_toward(facing, wanted, stats.turn_rate);
    Angle& aim = entities.aim[row];
    const bool aiming = entities.target[row] && (flags & gait::chasing) == 0;
    if (!aiming) aim = turned_toward(aim, wanted, stats.turn_rate);
    if (facing == wanted && (aiming || aim == wanted)) clear(flags, gait::turning);
  }
  return {bearing(ahead).direction, speed};
}

/// Leaves the rows whose order is done.
MUSTER_HOT_LOOP void steer_rows(Context& context, Row first, Row end, Context::ChunkOutput& output) {
  World& world = context.world;
  Entities& entities = world.entities;
  for (Row row = first; row < end; ++row) {
    const OrderKind order = entities.order[row];
    if (!world.has(row, trait::unit)) {
      if (order == OrderKind::attack && entities.target[row].raw != entities.subject[row]) output.rows.push_back(row);
      continue;
    }
    const Gait flags = entities.gait[row];
    Body& body = context.bodies[row] = {.team = world.team_of(row), .passes_friends = order == OrderKind::gather};
    if (order == OrderKind::hold) {
      body.footing = Footing::holding;
    } else if ((flags & gait::firing) != 0) {
      body.footing = (flags & gait::yielding) != 0 ? Footing::yielding : Footing::firing;
    } else if ((flags & (gait::walking | gait::chasing)) != 0) {
      const Bearing step = stride(world, row);
      body.footing = Footing::walking;
      if (entities.stalled[row] >= squeezing_stall && may_squeeze(world, row)) body.passes_friends = true;
      body.heading = Direction::of(step.direction);
      body.speed = static_cast<i16>(step.distance.raw);
    }
    if (((flags & gait::walking) == 0 && has_done_its_order(world, row)) ||
        (order == OrderKind::attack && knows_target_is_gone(world, row))) {
      output.rows.push_back(row);
    }
  }
}

}  // namespace

void steer(Context& context) {
  World& world = context.world;
  context.bodies.resize(world.rows());
  context.for_each_chunk(
      [&](Row first, Row end, auto& output, auto& /*scratch*/) { steer_rows(context, first, end, output); });
  context.for_each_output_row([&](Row row) {
    const Task done = world.current_task(row);
    finish_task(world, row);
    if (done.kind == OrderKind::patrol && world.entities.order[row] == OrderKind::patrol) queue_task(world, row, done);
  });
}

}  // namespace muster::sim
