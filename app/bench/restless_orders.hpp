#pragma once

#include <chrono>

#include "sim/data/setup.hpp"
#include "sim/math/random.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {

/// A player of a battle who keeps sending a quarter of the army somewhere else, at random moments.
class RestlessOrders {
 public:
  RestlessOrders(sim::u32 orders_a_second, sim::u64 seed) : orders_a_second_(orders_a_second), random_(seed) {}

  /// Until the next order.
  std::chrono::microseconds pause();
  /// To anywhere in the middle half of the map, so that the armies meet and keep turning.
  std::vector<sim::Command> order(const sim::Setup& battle, sim::Seat seat);

 private:
  sim::u32 orders_a_second_;
  sim::Random random_;
  sim::CommandWriter writer_{sim::CommandWriter::Author::person};
};

}  // namespace muster::app
