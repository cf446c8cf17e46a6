#pragma once

#include "app/hud/panels.hpp"

namespace muster::app {

/// The menu of a match, which goes on behind it: the players, gifts of ore, surrender, and the way out.
class MatchMenu {
 public:
  void toggle();
  /// Also shows the button that opens it. True once the player has chosen to leave.
  bool show(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts);

 private:
  enum class Page : sim::u8 { closed, players, surrender, leave };

  void show_players(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts);
  bool confirm(std::string_view question, const char* answer);

  Page page_ = Page::closed;
};

/// A square of the seat's colour, then its name.
void seat_label(const sim::Setup& setup, sim::Seat seat);

}  // namespace muster::app
