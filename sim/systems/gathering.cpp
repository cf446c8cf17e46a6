#include "sim/systems/gathering.hpp"

#include "sim/systems/ground.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/tasks.hpp"

// A gathering worker's `subject` is the deposit or depot that it is bound for, and its `deposit` the one it mines.

namespace muster::sim {
namespace {

/// How far apart deposits may be and still count as one field.
constexpr Fixed field_reach = 14_tiles;
constexpr u32 retry_period = 32;

bool is_deposit(const World& world, Row row) {
  return row != no_row && world.type_of(row).category == Category::deposit && world.seat_of(row) == neutral_seat &&
         !is_doomed(world, row);
}

Context::Crew& crew_of(Context& context, Row deposit) {
  const u32 slot = context.world.entities.id[deposit].slot();
  if (slot >= context.crews.size()) context.crews.resize(slot + 1);
  return context.crews[slot];
}

/// The reachable deposit near `place` with the smallest crew, and of those the nearest.
Row least_worked_deposit(Context& context, Row worker, Vec2 place) {
  const World& world = context.world;
  Row best = no_row;
  std::pair<i32, i64> best_cost;
  world.tree.for_each_in(Box::around(place, field_reach), 0, [&](const Quadtree::Item& item) {
    if ((item.tags & tag::unit) != 0 || !is_deposit(world, item.row)) return;
    const std::pair cost{crew_of(context, item.row).assigned, distance_squared(item.position, place)};
    if ((best == no_row || cost < best_cost) && doorstep(context, worker, item.row)) {
      best = item.row;
      best_cost = cost;
    }
  });
  return best;
}

void bind(Context& context, Row worker, Row deposit) {
  Entities& entities = context.world.entities;
  if (const Row before = context.world.find(entities.deposit[worker]); before != no_row)
    --crew_of(context, before).assigned;
  entities.deposit[worker] = entities.id[deposit];
  ++crew_of(context, deposit).assigned;
}

void head_for(Entities& entities, Row worker, Row other) {
  entities.subject[worker] = entities.id[other].raw;
  entities.progress[worker] = 0;
  halt(entities, worker);
}

void head_for_depot(Context& context, Row worker) {
  Entities& entities = context.world.entities;
  const auto remoteness = [&](Row depot) {
    return distance_squared(entities.position[depot], entities.position[worker]);
  };
  Row nearest = no_row;
  for (const Row depot : context.depots[context.world.seat_of(worker)]) {
    if ((nearest == no_row || remoteness(depot) < remoteness(nearest)) && doorstep(context, worker, depot))
      nearest = depot;
  }
  head_for(entities, worker, nearest == no_row ? worker : nearest);
}

void exhaust(Context& context, Row deposit) {
  World& world = context.world;
  doom(context, deposit);
  // Those away at a depot could not tell later where the field was.
  for (const Row worker : context.workers) {
    if (world.entities.deposit[worker] != world.entities.id[deposit]) continue;
    const Row next = least_worked_deposit(context, worker, world.entities.position[deposit]);
    if (next != no_row) bind(context, worker, next);
  }
}

void mine(Context& context, Row worker, Row deposit) {
  World& world = context.world;
  Entities& entities = world.entities;
  const i32 room = world.stats_of(worker).carry - entities.ore[worker];
  if (entities.deposit[worker] != entities.id[deposit]) bind(context, worker, deposit);
  if (room <= 0) return head_for_depot(context, worker);
  const Approach state = approach(context, worker, deposit);
  if (state == Approach::unreachable) return gather_near(context, worker, entities.position[deposit]);
  if (state == Approach::on_the_way) return;

  if (entities.progress[worker] == 0) {
    if (crew_of(context, deposit).mining >= world.type_of(deposit).miners) {
      const Row other = context.is_due(worker, retry_period)
                            ? least_worked_deposit(context, worker, entities.position[deposit])
                            : no_row;
      if (other != no_row && crew_of(context, other).assigned + 1 < crew_of(context, deposit).assigned) {
        bind(context, worker, other);
        head_for(entities, worker, other);
      }
      return;
    }
    ++crew_of(context, deposit).mining;
    entities.facing[worker] = entities.aim[worker] = angle_of(entities.position[deposit] - entities.position[worker]);
  }
  entities.progress[worker] += 100;
  if (entities.progress[worker] < world.type_of(worker).worker->mining_time * 100) return;
  const i32 load = std::min(room, entities.ore[deposit]);
  entities.ore[deposit] -= load;
  entities.ore[worker] += load;
  if (entities.ore[deposit] == 0) exhaust(context, deposit);
  head_for_depot(context, worker);
}

void deliver(Context& context, Row worker, Row depot) {
  World& world = context.world;
  Entities& entities = world.entities;
  const Approach state = approach(context, worker, depot);
  if (state == Approach::unreachable) head_for_depot(context, worker);
  if (state != Approach::arrived) return;
  const Seat seat = world.seat_of(worker);
  world.seats.ore[seat] += entities.ore[worker];
  world.seats.mined[seat] += entities.ore[worker];
  entities.ore[worker] = 0;
  if (entities.queue[worker] != no_link) {
    finish_task(world, worker);
  } else if (const Row deposit = world.find(entities.deposit[worker]); is_deposit(world, deposit)) {
    head_for(entities, worker, deposit);
  } else {
    gather_near(context, worker, entities.position[depot]);
  }
}

void work(Context& context, Row worker) {
  const World& world = context.world;
  const Entities& entities = world.entities;
  const EntityId subject{entities.subject[worker]};
  const Row other = world.find(subject);
  if (is_deposit(world, other)) {
    mine(context, worker, other);
  } else if (other != no_row && world.type_of(other).depot) {
    deliver(context, worker, other);
  } else if (subject.seat() == neutral_seat) {
    gather_near(context, worker, entities.goal[worker]);
  } else if (other != worker || context.is_due(worker, retry_period)) {
    // A worker that names itself has found no depot, and waits for one.
    head_for_depot(context, worker);
  }
}

}  // namespace

void gather_near(Context& context, Row worker, Vec2 place) {
  const Row deposit = least_worked_deposit(context, worker, place);
  if (deposit == no_row) return finish_task(context.world, worker);
  context.world.entities.order[worker] = OrderKind::gather;
  bind(context, worker, deposit);
  head_for(context.world.entities, worker, deposit);
}

void gather_ore(Context& context) {
  World& world = context.world;
  Entities& entities = world.entities;
  std::ranges::fill(context.crews, Context::Crew{});
  for (const Row worker : context.workers) {
    if (entities.order[worker] != OrderKind::gather) entities.deposit[worker] = {};
    if (const Row deposit = world.find(entities.deposit[worker]); deposit != no_row) {
      ++crew_of(context, deposit).assigned;
      crew_of(context, deposit).mining += entities.progress[worker] > 0 ? 1 : 0;
    }
  }
  for (const Row worker : context.workers) {
    if (entities.order[worker] == OrderKind::gather) work(context, worker);
  }
}

}  // namespace muster::sim
