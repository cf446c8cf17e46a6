#pragma once

#include "app/replay/save_panel.hpp"

namespace muster::app {

/// A match's pause and speed, who is in it, and what to do when it waits for someone.
class RoomPanel : public HudPart {
 public:
  /// All must outlive it, and `view` be kept up to date.
  RoomPanel(Room& room, const RoomView& view, SavePanel& saves);

  bool handle(const HudContext& hud, const InputEvent& event) override;
  void show(const HudContext& hud) override;
  bool show_menu_entries(const HudContext& hud) override;

 private:
  /// What the player has made of a lack of quorum.
  enum class Choice : sim::u8 { open, waits, confirming };

  bool may_steer() const;
  void change_speed(int direction);
  void show_banner(const HudContext& hud);
  void show_laggard(const MemberView& member);
  void show_lack_of_quorum(const HudContext& hud);
  void show_players(const HudContext& hud);

  Room* room_;
  const RoomView* view_;
  SavePanel* saves_;
  /// It began as an observer, and has taken no seat yet.
  bool watches_;
  bool lists_players_;
  /// The list of players keeps below it.
  float banner_height_ = 0;
  Choice choice_ = Choice::open;
};

}  // namespace muster::app
