#pragma once

#include <array>
#include <bitset>

#include "sim/bot/bot.hpp"

namespace muster::app {

using SeatSet = std::bitset<sim::max_seats>;

/// The bots that one peer runs. A bot can take over any position, so they come and go with no state to hand on.
class Bots {
 public:
  /// What the bots of `seats` make of `world`. Call it once for each tick. Those that mind an absent player's seat
  /// begin after five seconds, so that one who comes straight back finds it untouched.
  std::vector<sim::SeatCommand> think(const sim::World& world, SeatSet seats, SeatSet minded);
  /// A bot whose orders may have been lost must not go on, since it believes that its selections have arrived.
  void keep_only(SeatSet seats);

 private:
  std::array<std::unique_ptr<sim::Bot>, sim::max_seats> bots_;
  std::array<sim::u32, sim::max_seats> ticks_minded_{};
};

}  // namespace muster::app
