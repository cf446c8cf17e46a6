#pragma once

#include <span>

#include "app/cli/command.hpp"

namespace muster::app {

/// Runs the command that `arguments` name, the program's own name being the first, and prints any error.
/// With no command, runs `main_menu`.
ExitStatus run_command_line(std::span<const char* const> arguments, const Action& main_menu);

}  // namespace muster::app
