#pragma once

#include "app/hud/hud.hpp"

namespace muster::app {

/// How a match ended, with graphs of its course. There is no fog left to obey, so it reads the world itself.
class EndScreen {
 public:
  /// True once the player has chosen to leave.
  bool show(const HudContext& hud);
  /// Puts it away to show the map, or brings it back.
  void toggle() { hidden_ = !hidden_; }

 private:
  int graph_ = 0;
  bool hidden_ = false;
};

}  // namespace muster::app
