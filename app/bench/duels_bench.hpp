#pragma once

#include <memory>
#include <optional>

#include "app/cli/command.hpp"
#include "sim/data/rules.hpp"

namespace muster::app {

struct DuelsOptions {
  std::optional<std::filesystem::path> rules;
  /// What each side costs.
  int ore = 3600;
};

/// Two blocks of equal cost fight on open ground. Returns the part of its health that the first has left, less that of
/// the second, in percent.
int duel(const std::shared_ptr<const sim::Rules>& rules, sim::TypeId first, sim::TypeId second, int ore);

/// `muster bench duels`: every combat unit against every other.
ExitStatus bench_duels(const DuelsOptions& options, const GlobalOptions& global);

}  // namespace muster::app
