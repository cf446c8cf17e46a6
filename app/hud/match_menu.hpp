#pragma once

#include "app/hud/panels.hpp"

namespace muster::app {

/// The menu of a match: the players, gifts of ore, settings, surrender, and the way out. It pauses a solo match.
class MatchMenu {
 public:
  bool is_open() const { return page_ != Page::closed; }
  void toggle() { page_ = is_open() ? Page::closed : Page::main; }
  /// Also shows the button that opens it. True once the player has chosen to leave.
  bool show(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts);

 private:
  enum class Page : sim::u8 { closed, main, surrender, leave };

  void show_main_page(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts);
  void pause_while_open(const HudContext& hud);

  Page page_ = Page::closed;
  bool was_open_ = false;
  bool paused_it_ = false;
};

}  // namespace muster::app
