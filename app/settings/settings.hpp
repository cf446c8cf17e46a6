#pragma once

#include <string>

#include "app/input/actions.hpp"
#include "app/text/text.hpp"

namespace muster::app {

struct PercentRange {
  int least = 0;
  int most = 0;
};
inline constexpr PercentRange volume_range{0, 100};
inline constexpr PercentRange scale_range{50, 400};
inline constexpr PercentRange scroll_speed_range{25, 300};

/// What a player sets once and finds again next time.
struct Settings {
  /// If empty, the match gives one.
  std::string player_name;
  Language language = Language::english;
  int volume_percent = 70;
  bool fullscreen = false;
  /// Of the interface's size at 1280 by 720, or 0 for what suits the window.
  int scale_percent = 0;
  bool edge_scrolling = true;
  int scroll_speed_percent = 100;
  /// A live battle runs behind the menus.
  bool menu_battle = true;
  Bindings keys;

  bool operator==(const Settings&) const = default;
};

}  // namespace muster::app
