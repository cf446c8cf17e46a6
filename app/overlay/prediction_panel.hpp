#pragma once

#include "app/hud/hud.hpp"

namespace muster::app {

/// The overlay's account of the prediction, with its switch and the sliders that worsen this peer's link.
class PredictionPanel {
 public:
  /// Makes its widgets in the current window, and draws the ghosts on the map. `diagnostics` has a tuning.
  void show(const HudContext& hud, const Diagnostics& diagnostics);

 private:
  bool ghosts_ = false;
};

}  // namespace muster::app
