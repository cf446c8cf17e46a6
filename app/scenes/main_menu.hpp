#pragma once

#include "app/scenes/shell.hpp"

namespace muster::app {

/// The first screen. It opens all the others.
class MainMenu : public Scene {
 public:
  explicit MainMenu(Shell& shell) : shell_(&shell) {}

  Next show(const FrameInput& input) override;

 private:
  Next show_entries();
  bool may_rejoin();
  void start(SetupOptions setup, bool in_lobby = false);

  Shell* shell_;
  bool may_rejoin_ = false;
  std::chrono::steady_clock::time_point rejoin_stale_at_;
};

}  // namespace muster::app
