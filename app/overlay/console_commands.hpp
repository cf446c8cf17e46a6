#pragma once

#include "app/hud/hud.hpp"

namespace muster::app {

/// Runs a debug command, and answers in the log. Those that change the world are sent as `sim::Cheat` commands.
void run_console_line(const HudContext& hud, std::string_view line);

/// `line` with its command's name finished, if only one begins so.
std::string completed_console_line(std::string_view line);

}  // namespace muster::app
