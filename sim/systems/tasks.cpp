#include "sim/systems/tasks.hpp"

#include <utility>

namespace muster::sim {
namespace {

/// The link that leads to the waiting task after the first `count`, or that ends the list.
u32& link_after(World& world, Row row, i32 count) {
  u32* link = &world.entities.queue[row];
  for (; count > 0 && *link != no_link; --count) link = &world.queued.next[*link];
  return *link;
}

Task unlink_task(World& world, u32& link) {
  const u32 taken = link;
  const Task task = world.queued.task(taken);
  link = world.queued.next[taken];
  reset_row(world.queued, taken);
  world.queued.next[taken] = std::exchange(world.globals.free_queued[0], taken);
  return task;
}

void begin_task(World& world, Row row, const Task& task) {
  Entities& entities = world.entities;
  entities.order[row] = task.kind;
  entities.subject[row] = task.subject;
  entities.progress[row] = 0;
  entities.target[row] = {};
  if (!world.has(row, trait::unit)) return;

  entities.pace[row] = task.pace;
  entities.gait[row] &= gait::overlapping;
  halt(entities, row);
  switch (task.kind) {
    case OrderKind::stop:
    case OrderKind::hold: break;
    // Workers pick their own side of what they work on.
    case OrderKind::gather:
    case OrderKind::repair: entities.goal[row] = task.goal; break;
    default: walk_to(entities, row, task.goal);
  }
}

}  // namespace

void finish_task(World& world, Row row) {
  u32& next = world.entities.queue[row];
  begin_task(world, row, next == no_link ? Task{} : unlink_task(world, next));
}

void replace_tasks(World& world, Row row, const Task& task) {
  while (world.entities.queue[row] != no_link) unlink_task(world, world.entities.queue[row]);
  begin_task(world, row, task);
}

bool queue_task(World& world, Row row, const Task& task, i32 after) {
  const OrderKind current = world.entities.order[row];
  const bool resting = current == OrderKind::stop || current == OrderKind::defend || current == OrderKind::hold;
  if (resting && world.entities.queue[row] == no_link) {
    begin_task(world, row, task);
    return true;
  }
  if (task_count(world, row) > max_queue_length) return false;
  Queued& queued = world.queued;
  u32& free = world.globals.free_queued[0];
  const u32 added = free == no_link ? add_row(queued) : std::exchange(free, queued.next[free]);
  queued.kind[added] = task.kind;
  queued.subject[added] = task.subject;
  queued.goal[added] = task.goal;
  queued.pace[added] = task.pace;
  queued.next[added] = std::exchange(link_after(world, row, after), added);
  return true;
}

std::optional<Task> take_task(World& world, Row row, i32 index) {
  if (index >= task_count(world, row)) return std::nullopt;
  if (index > 0) return unlink_task(world, link_after(world, row, index - 1));
  const Task task = world.current_task(row);
  finish_task(world, row);
  return task;
}

i32 task_count(const World& world, Row row) {
  i32 count = 0;
  world.for_each_task(row, [&](const Task& /*task*/) { ++count; });
  return count;
}

}  // namespace muster::sim
