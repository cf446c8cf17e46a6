#pragma once

#include <memory>
#include <vector>

#include "sim/player_view.hpp"

namespace muster::sim {

/// A player that reads one seat's view and returns commands. It can take over any position.
class Bot {
 public:
  virtual ~Bot() = default;

  /// Called once a tick, always for the same seat. The commands take effect some ticks later, all of them, in order.
  virtual std::vector<Command> think(const PlayerView& view) = 0;
};

/// The same level, seed and views give the same commands.
std::unique_ptr<Bot> make_bot(BotLevel level, u64 seed);

}  // namespace muster::sim
