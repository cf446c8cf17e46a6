#pragma once

#include "app/cli/command.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace muster::app {

/// Adds `play`, `host` and `join`.
void add_match_commands(CLI::App& program, Action& chosen);

}  // namespace muster::app
