#pragma once

#include <optional>

#include "app/cli/command.hpp"

namespace muster::app {

struct DuelsOptions {
  std::optional<std::filesystem::path> rules;
  /// What each side costs.
  int ore = 3600;
};

/// `muster bench duels`: every combat unit against every other.
ExitStatus bench_duels(const DuelsOptions& options, const GlobalOptions& global);

}  // namespace muster::app
