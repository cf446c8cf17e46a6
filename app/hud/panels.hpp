#pragma once

#include "app/hud/notices.hpp"
#include "app/hud/widgets.hpp"
#include "app/input/controller.hpp"

namespace muster::app {

/// What the panels of a match read and act on. They see the world only through the controller's view.
struct HudContext {
  Controller& controller;
  render::Camera& camera;
  render::Renderer& renderer;
  const Notices& notices;

  const sim::PlayerView& view() const { return controller.view(); }
};

/// The time, and the seat's ore, power, units and idle workers.
void show_resources(const HudContext& hud);
void show_notices(const HudContext& hud);
void show_minimap(const HudContext& hud);
void show_selection(const HudContext& hud);
void show_command_card(const HudContext& hud);

/// Says beside the pointer what a click would do, and returns what to draw on the map: ghosts, boxes and markers.
render::Sprites show_pointer(const HudContext& hud);

}  // namespace muster::app
