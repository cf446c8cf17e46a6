#pragma once

#include "app/hud/hud.hpp"
#include "app/replay/replay_player.hpp"
#include "app/replay/resume_dialog.hpp"

namespace muster::app {

/// The viewer's controls, along the bottom of the screen. Each button does what one key does.
class Timeline : public HudPart {
 public:
  /// `player` has made its first frame, and outlives this.
  explicit Timeline(ReplayPlayer& player);

  bool handle(const HudContext& hud, const InputEvent& event) override;
  void show(const HudContext& hud) override;

 private:
  /// False if the action is not the viewer's.
  bool perform(const HudContext& hud, KeyAction action);
  void skip(sim::i64 ticks);
  void step(int direction);
  void toggle_pause();
  void change_speed(int direction);
  void take_over(const HudContext& hud);

  void show_buttons(const HudContext& hud, const Transport& transport);
  void show_viewpoint(const HudContext& hud);
  void show_banner(const sim::World& world, const Transport& transport) const;
  void announce_events(const HudContext& hud, const Transport& transport);
  bool is_playing(const Transport& transport) const;

  ReplayPlayer* player_;
  std::shared_ptr<const Reel> reel_;
  /// The first tick whose events have yet to be told. Absent from a seek until it ends.
  std::optional<sim::Tick> untold_;
  std::optional<ResumeDialog> resume_;
};

}  // namespace muster::app
