#pragma once

#include <span>

#include "sim/systems/context.hpp"

namespace muster::sim {

/// Gives an order to those of `rows`, all of `seat`, that can obey it.
Refusal give_order(Context& context, Seat seat, std::span<const Row> rows, const Order& order);

/// Queues a task, or drops all others for it. Returns false if the queue is full.
bool assign_task(World& world, Row row, const Task& task, bool queued);

}  // namespace muster::sim
