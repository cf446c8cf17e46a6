#pragma once

#include <deque>

#include "sim/bot/bot.hpp"

namespace muster::sim {

/// The bots of a match that is played with no network, whose commands still arrive late as they would over one.
class BotPlayers {
 public:
  /// A bot for each seat that `setup` gives to one. They may take over at any tick.
  explicit BotPlayers(const Setup& setup, Tick delay = 4);

  /// Lets each bot look at `world`, and returns the commands that are due in its next tick.
  std::vector<SeatCommand> commands_for(const World& world);

 private:
  /// By seat; null where there is no bot.
  std::vector<std::unique_ptr<Bot>> bots_;
  std::deque<std::vector<SeatCommand>> in_transit_;
};

}  // namespace muster::sim
