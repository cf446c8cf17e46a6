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
  void start(SetupOptions setup);

  Shell* shell_;
};

}  // namespace muster::app
