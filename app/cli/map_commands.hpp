#pragma once

#include <cstdint>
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

struct MapGenerateOptions {
  std::uint64_t seed = 1;
  std::int32_t players = 2;
  /// Without it, one that suits the players.
  std::optional<std::int32_t> size;
  /// One of `sim::map_style_names`, or empty for the seed to pick.
  std::string style;
  std::filesystem::path out;
};

ExitStatus generate_map(const MapGenerateOptions& options, const GlobalOptions& global);

struct MapListOptions {};

ExitStatus list_maps(const MapListOptions& options, const GlobalOptions& global);

}  // namespace muster::app
