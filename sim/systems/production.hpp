#pragma once

#include <span>

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Pays for a job and queues it at whichever of `buildings` can do it and has the fewest.
Refusal order_job(World& world, std::span<const Row> buildings, const Task& job);

/// Removes and refunds a task, 0 being the current one. Returns whether there was one.
bool cancel_job(World& world, Row row, i32 index);

}  // namespace muster::sim
