#include "sim/systems/lifecycle.hpp"

#include <numeric>

#include "sim/systems/ground.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/production.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

Row take_free_row(World& world, Seat seat) {
  for (u32& slot = world.seats.first_free_slot[seat];; ++slot) {
    if (slot / page_rows == world.pages[seat].size()) {
      const Row first = world.rows();
      resize_rows(world.entities, first + page_rows);
      for (u32 offset = 0; offset < page_rows; ++offset) {
        world.entities.id[first + offset] = EntityId::of(seat, slot + offset, 0);
      }
      world.pages[seat].push_back(first);
    }
    if (const Row row = world.slot_row(seat, slot); !world.has(row, trait::alive)) return row;
  }
}

void remove_entity(Context& context, Row row) {
  World& world = context.world;
  const EntityId id = world.entities.id[row];
  const Seat seat = id.seat();
  if (!world.has(row, trait::planned)) context.emit(EventKind::died, row);
  if (world.has(row, trait::solid)) release_ground(context, row);
  while (cancel_job(world, row, 0)) {
  }
  --world.seats.entities[seat];
  if (world.has(row, trait::unit)) --world.seats.units[seat];
  world.seats.first_free_slot[seat] = std::min(world.seats.first_free_slot[seat], id.slot());
  replace_tasks(world, row, {});
  reset_row(world.entities, row);
  world.entities.id[row] = id;
}

}  // namespace

Row spawn(Context& context, Seat seat, TypeId type, Vec2 position, Angle facing) {
  World& world = context.world;
  if (std::accumulate(world.seats.entities.begin(), world.seats.entities.end(), 0) >= max_entities) return no_row;
  const EntityType& prototype = world.rules().types[type];
  const Row row = take_free_row(world, seat);
  Entities& entities = world.entities;
  const EntityId last = entities.id[row];
  entities.id[row] = EntityId::of(seat, last.slot(), last.generation() % EntityId::last_generation + 1);
  entities.traits[row] = traits_of(prototype);
  entities.type[row] = type;
  entities.born[row] = world.tick();
  entities.position[row] = entities.goal[row] = position;
  entities.facing[row] = entities.aim[row] = facing;
  entities.health[row] = prototype.health;
  entities.ore[row] = prototype.ore;
  entities.seen_by[row] = team_bit(world.teams[seat]);
  ++world.seats.entities[seat];
  if (prototype.category == Category::unit) {
    entities.gait[row] = gait::overlapping;
    ++world.seats.units[seat];
  }
  return row;
}

void doom(Context& context, Row row) {
  if (is_doomed(context.world, row)) return;
  context.world.entities.health[row] = 0;
  context.doomed.push_back(row);
}

void remove_doomed(Context& context) {
  for (const Row row : context.doomed) remove_entity(context, row);
  context.doomed.clear();
}

}  // namespace muster::sim
