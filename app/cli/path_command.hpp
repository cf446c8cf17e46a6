#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct PathOptions {
  std::string map;
  std::filesystem::path scenario;
};

/// `muster path`: the shortest path for each row of a Moving AI scenario.
ExitStatus find_paths(const PathOptions& options, const GlobalOptions& global);

}  // namespace muster::app
