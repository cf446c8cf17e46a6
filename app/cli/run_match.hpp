#pragma once

#include "app/cli/command.hpp"
#include "app/match/options.hpp"

namespace muster::app {

/// Plays a match in a window or on the terminal, and prints how it went. `screenshot` may be empty.
ExitStatus run_match(Role role, PeerOptions options, const std::filesystem::path& screenshot,
                     const GlobalOptions& global);

ExitStatus run_main_menu(const GlobalOptions& global);

}  // namespace muster::app
