#pragma once

#include "app/cli/subcommand.hpp"

namespace muster::app {

/// `muster bench` and all below it.
void add_bench_commands(CLI::App& program, Action& chosen);

}  // namespace muster::app
