#pragma once

#include <string>

#include "app/input/actions.hpp"
#include "app/text/text.hpp"

namespace muster::app {

/// What a player sets once and finds again next time.
struct Settings {
  /// If empty, the match gives one.
  std::string player_name;
  Language language = Language::english;
  int volume_percent = 70;
  bool fullscreen = false;
  /// Of the size that suits the window.
  int scale_percent = 100;
  bool edge_scrolling = true;
  int scroll_speed_percent = 100;
  /// A live battle runs behind the menus.
  bool menu_battle = true;
  Bindings keys;

  bool operator==(const Settings&) const = default;
};

}  // namespace muster::app
