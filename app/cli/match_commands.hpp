#pragma once

#include "app/cli/command.hpp"

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace muster::app {

/// Adds `play`, `host`, `join` and `serve`.
void add_match_commands(CLI::App& program, Action& chosen);

struct SetupOptions;
void add_setup_options(CLI::App& parser, SetupOptions& setup);

}  // namespace muster::app
