#pragma once

#include "app/hud/panels.hpp"
#include "app/overlay/console.hpp"

#include "app/overlay/desync_panel.hpp"
#include "app/overlay/prediction_panel.hpp"

namespace muster::app {

/// The debug overlay. It reads the whole world, whatever the fog, except for a player on a LAN.
class Overlay {
 public:
  void toggle() { open_ = !open_; }
  void toggle_console() { console_.toggle(); }
  void show(const HudContext& hud);

 private:
  void show_switches(bool sees_through_fog);

  Console console_;
  DesyncPanel desyncs_;
  PredictionPanel prediction_;
  bool open_ = false;
  bool quadtree_ = false;
  bool paths_ = false;
  bool passability_ = false;
};

}  // namespace muster::app
