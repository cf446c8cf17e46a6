#pragma once

#include "app/cli/command.hpp"
#include "app/match/options.hpp"

namespace muster::app {

/// What a match's command does besides taking part in it.
struct MatchExtras {
  /// May be empty.
  std::filesystem::path screenshot;
  /// In a battle, the seat gives so many `RestlessOrders` a second.
  sim::u32 simulated_orders = 0;
};

/// Plays a match in a window or on the terminal, and prints how it went.
ExitStatus run_match(Role role, PeerOptions options, const MatchExtras& extras, const GlobalOptions& global);

ExitStatus run_main_menu(const GlobalOptions& global);

}  // namespace muster::app
