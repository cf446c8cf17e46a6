#pragma once

#include "app/cli/command.hpp"
#include "app/replay/replay_player.hpp"

namespace muster::app {

struct WatchArguments {
  WatchOptions watch;
  /// Opens no window, and plays at the greatest speed.
  bool headless = false;
  std::filesystem::path screenshot;
};

ExitStatus watch_replay(const WatchArguments& arguments, const GlobalOptions& global);

}  // namespace muster::app
