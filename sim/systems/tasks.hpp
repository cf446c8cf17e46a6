#pragma once

#include "sim/state/world.hpp"

namespace muster::sim {

constexpr void clear(Gait& flags, Gait unwanted) { flags &= static_cast<Gait>(~unwanted); }

/// Sets off for `goal`, leaving the order as it is.
inline void walk_to(Entities& entities, Row row, Vec2 goal) {
  entities.goal[row] = entities.via[row] = goal;
  entities.leg[row] = no_link;
  clear(entities.gait[row], gait::wants_route | gait::last_leg | gait::detouring);
  entities.gait[row] |= gait::walking | gait::rethink | gait::turning;
}

inline void halt(Entities& entities, Row row) {
  entities.leg[row] = no_link;
  entities.stalled[row] = 0;
  entities.gait[row] &= gait::chasing | gait::firing | gait::baulked | gait::overlapping;
}

/// Moves on to the next task, if there is one.
void finish_task(World& world, Row row);
/// Drops all tasks, and begins this one.
void replace_tasks(World& world, Row row, const Task& task);
/// Puts `task` behind the first `after` of those that wait, or begins it if the entity has nothing to do.
/// Returns false if the queue is full.
bool queue_task(World& world, Row row, const Task& task, i32 after = max_queue_length);
/// Removes and returns a task, 0 being the current one.
std::optional<Task> take_task(World& world, Row row, i32 index);
/// The current one included.
i32 task_count(const World& world, Row row);

}  // namespace muster::sim
