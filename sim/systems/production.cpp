#include "sim/systems/production.hpp"

#include "sim/systems/ground.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// A held-up building complains this often.
constexpr Tick complaint_period = 10 * ticks_per_second;

/// What has been paid for a task.
i32 price_of(const Rules& rules, const Task& task) {
  if (task.kind == OrderKind::research) return rules.upgrades[task.subject].cost;
  return task.kind == OrderKind::produce ? rules.types[task.subject].cost : 0;
}

bool can_do(const EntityType& building, const Task& job) {
  return std::ranges::count(job.kind == OrderKind::research ? building.researches : building.makes, job.subject) != 0;
}

/// The free place beside a building that is best placed for its rally point.
std::optional<Vec2> exit_of(const Context& context, Row building, const EntityType& unit) {
  const World& world = context.world;
  if (unit.flies) return world.entities.position[building];
  const Pathfinder& pathfinder = *context.pathfinder;
  const Girth girth = girth_of(unit.radius);
  const Vec2 rally = world.entities.goal[building];
  const Region rally_region = pathfinder.region(girth, node_at(girth, rally));
  std::optional<Vec2> best;
  std::tuple<bool, u32, i64> best_merit;
  for_each_node_beside(world.footprint_of(building), girth, [&](Tile node) {
    const Region region = pathfinder.region(girth, node);
    const Vec2 place = middle_of(girth, node);
    const std::tuple merit{region == rally_region, pathfinder.region_area(girth, region),
                           -distance_squared(place, rally)};
    if (std::get<1>(merit) >= pocket_area && (!best || merit > best_merit)) {
      best = place;
      best_merit = merit;
    }
  });
  return best;
}

Vec2 as_far_as_possible(const World& world, Row unit, Vec2 from, Vec2 offset) {
  const Vec2 to = clamped_to_map(world, from + offset);
  if (world.has(unit, trait::flies)) return to;
  return clamped_to_map(world, world.passability->furthest_along(girth_of(world.stats_of(unit).radius), from, to));
}

/// Somewhere in the crowd that has gathered at a rally point, so that it grows evenly.
Vec2 place_near(const Context& context, Row unit, Vec2 rally) {
  const World& world = context.world;
  u32 gathered = 0;
  world.tree.for_each_in(Box::around(rally, 16_tiles), 0, [&](const Quadtree::Item& item) {
    gathered += (item.tags & tag::unit) != 0 && world.entities.order[item.row] == OrderKind::stop ? 1 : 0;
  });
  Random random(context.chance(world.entities.id[unit].raw));
  const i32 spread = static_cast<i32>(square_root(gathered)) * Fixed::one * 2 / 3;
  const Vec2 offset = limited({{random.between(-spread, spread)}, {random.between(-spread, spread)}}, {spread});
  return as_far_as_possible(world, unit, rally, offset);
}

void send_to_rally(Context& context, Row building, Row unit) {
  World& world = context.world;
  const Entities& entities = world.entities;
  const OrderKind rally = entities.rally[building];
  const Vec2 point = entities.goal[building];
  if (rally == OrderKind::gather && world.has(unit, trait::worker)) {
    replace_tasks(world, unit, {.kind = rally, .subject = entities.deposit[building].raw, .goal = point});
    return;
  }
  // With no rally point it only clears the door.
  const Vec2 door = entities.position[unit];
  const Vec2 outward = bearing(door - entities.position[building]).direction * 3;
  const Vec2 near = rally == OrderKind::stop ? as_far_as_possible(world, unit, door, outward) : point;
  const OrderKind kind = rally == OrderKind::attack_move ? rally : OrderKind::move;
  replace_tasks(world, unit, {.kind = kind, .goal = place_near(context, unit, near)});
}

Refusal release_unit(Context& context, Row building, TypeId type) {
  World& world = context.world;
  const Seat seat = world.seat_of(building);
  if (world.seats.units[seat] >= world.setup->unit_cap) return Refusal::unit_cap;
  const auto door = exit_of(context, building, world.rules().types[type]);
  if (!door) return Refusal::exit_blocked;
  const Row unit = spawn(context, seat, type, *door, angle_of(*door - world.entities.position[building]));
  if (unit == no_row) return Refusal::entity_limit;
  world.entities.stance[unit] = world.entities.stance[building];
  ++world.seats.units_made[seat];
  context.emit(EventKind::built, unit);
  send_to_rally(context, building, unit);
  return Refusal::none;
}

void complete_job(Context& context, Row building, bool first_try) {
  World& world = context.world;
  const Seat seat = world.seat_of(building);
  const Task job = world.current_task(building);
  if (job.kind == OrderKind::research) {
    world.seats.upgrades[seat] |= UpgradeMask{1} << job.subject;
    derive_stats(world, seat);
    context.tell(seat, {.kind = EventKind::researched,
                        .at = world.entities.position[building],
                        .value = static_cast<i32>(job.subject)});
  } else if (const Refusal why = release_unit(context, building, static_cast<TypeId>(job.subject));
             why != Refusal::none) {
    if (first_try || world.tick() % complaint_period == 0) context.refuse(seat, why, world.entities.position[building]);
    return;
  }
  finish_task(world, building);
  if (job.kind == OrderKind::produce && world.has(building, trait::repeats)) {
    queue_task(world, building, {.kind = OrderKind::reorder, .subject = job.subject});
  }
}

}  // namespace

Refusal order_job(World& world, std::span<const Row> buildings, const Task& job) {
  Row best = no_row;
  i32 fewest = max_queue_length + 2;
  for (const Row row : buildings) {
    if ((world.entities.traits[row] & (trait::building | trait::unfinished)) != trait::building ||
        !can_do(world.type_of(row), job))
      continue;
    if (const i32 jobs = task_count(world, row); jobs < fewest) {
      best = row;
      fewest = jobs;
    }
  }
  if (best == no_row) return Refusal::invalid;
  if (fewest > max_queue_length) return Refusal::queue_full;
  spend(world, world.seat_of(best), price_of(world.rules(), job));
  queue_task(world, best, job);
  return Refusal::none;
}

bool cancel_job(World& world, Row row, i32 index) {
  const auto job = take_task(world, row, index);
  if (job) spend(world, world.seat_of(row), -price_of(world.rules(), *job));
  return job.has_value();
}

void produce(Context& context) {
  World& world = context.world;
  Entities& entities = world.entities;
  for (const Row row : context.buildings) {
    if (entities.order[row] == OrderKind::reorder) {
      const i32 cost = world.rules().types[entities.subject[row]].cost;
      if (world.seats.ore[world.seat_of(row)] < cost) continue;
      spend(world, world.seat_of(row), cost);
      entities.order[row] = OrderKind::produce;
    }
    const i32 needed = world.work_needed(row);
    if (needed == 0) continue;
    const bool first_try = entities.progress[row] < needed;
    entities.progress[row] = std::min(needed, entities.progress[row] + world.work_rate(row));
    if (entities.progress[row] == needed) complete_job(context, row, first_try);
  }
}

}  // namespace muster::sim
