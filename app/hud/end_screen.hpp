#pragma once

#include <string_view>

#include "sim/state/world.hpp"

namespace muster::app {

/// How a match ended, with graphs of its course. There is no fog left to obey, so it reads the world itself.
class EndScreen {
 public:
  /// True once the player has chosen to leave.
  bool show(const sim::World& world, std::optional<sim::Seat> seat, std::string_view message);
  /// Puts it away to show the map, or brings it back.
  void toggle() { hidden_ = !hidden_; }

 private:
  int graph_ = 0;
  bool hidden_ = false;
};

}  // namespace muster::app
