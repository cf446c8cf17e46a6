#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct SettingsOptions {
  /// If empty, the one in the data folder.
  std::filesystem::path file;
};

/// Prints the settings as the game reads them, and what it cannot read.
ExitStatus print_settings(const SettingsOptions& options, const GlobalOptions& global);

}  // namespace muster::app
