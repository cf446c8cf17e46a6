#pragma once

#include "app/hud/notices.hpp"
#include "app/hud/widgets.hpp"
#include "app/input/controller.hpp"
#include "app/match/match.hpp"
#include "app/scenes/shell.hpp"

namespace muster::app {

/// What the panels of a match read and act on, for one frame.
struct HudContext {
  Shell& shell;
  Match& match;
  const Status& status;
  /// The confirmed one, whatever the fog. What a player is shown comes from `view`.
  const sim::World& world;
  Controller& controller;
  render::Camera& camera;
  render::Renderer& renderer;
  Notices& notices;
  /// Drawn on the map, over everything.
  render::Sprites& marks;

  const sim::PlayerView& view() const { return controller.view(); }
  std::string key_label(KeyAction action) const { return shell.settings().keys.label(action); }
  /// Does what the key of `action` would, for a button that stands for it.
  void press(KeyAction action) const {
    const auto now = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now().time_since_epoch());
    controller.handle(KeyPressed{action, held_modifiers(), now});
  }
  render::Pen pen() const { return {renderer.atlas(), camera.viewport().apparent_zoom()}; }
};

/// A patch of the seat's colour, then its name.
void seat_label(const sim::Setup& setup, sim::Seat seat);

/// A panel that plugs into a `Battlefield`.
class HudPart {
 public:
  virtual ~HudPart() = default;

  /// Sees input before the game's own controls do. True keeps it from them.
  virtual bool handle(const HudContext& /*hud*/, const InputEvent& /*event*/) { return false; }
  /// Makes its widgets, every frame.
  virtual void show(const HudContext& hud) = 0;
  /// Adds `wide_button`s to the match's menu while that is open. True closes the menu.
  virtual bool show_menu_entries(const HudContext& /*hud*/) { return false; }
};

}  // namespace muster::app
