#pragma once

#include "app/cli/command.hpp"

namespace muster::app {

struct EditOptions {
  /// If empty, a new map.
  std::string map;
  /// If not empty, the address of a map that is open to the LAN.
  std::string join;
  std::string name;
};

/// `muster edit`.
ExitStatus edit_map(const EditOptions& options, const GlobalOptions& global);

}  // namespace muster::app
