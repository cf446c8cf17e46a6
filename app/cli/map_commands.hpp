#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "app/cli/command.hpp"

namespace muster::app {

struct MapCheckOptions {
  std::string map;
  std::optional<std::filesystem::path> rules;
};

ExitStatus check_map(const MapCheckOptions& options, const GlobalOptions& global);

struct MapConvertOptions {
  std::string map;
  std::filesystem::path out;
};

ExitStatus convert_map(const MapConvertOptions& options, const GlobalOptions& global);

struct MapListOptions {};

ExitStatus list_maps(const MapListOptions& options, const GlobalOptions& global);

}  // namespace muster::app
