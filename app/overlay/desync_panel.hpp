#pragma once

#include "app/desync/desync.hpp"
#include "app/hud/hud.hpp"

namespace muster::app {

/// Tells the player of each desync in a line, and shows the peers' agreement in the overlay.
class DesyncPanel {
 public:
  /// Every frame, whether the overlay is open or not.
  void announce(const HudContext& hud, const SyncStatus& sync);
  /// Makes its widgets in the current window, and marks the unit of the last desync on the map.
  void show(const HudContext& hud, const SyncStatus& sync);

 private:
  void show_columns(const sim::World& world, const DesyncDetail* last);

  std::size_t announced_ = 0;
  /// Of the world's columns, as of `hashed_tick_`.
  std::vector<sim::u64> column_checksums_;
  std::optional<sim::Tick> hashed_tick_;
};

/// In the window's language.
std::string desync_notice(const Desync& desync, const sim::Setup& setup);

}  // namespace muster::app
