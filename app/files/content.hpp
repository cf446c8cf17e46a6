#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/data/scenario.hpp"

namespace muster::app {

// Everything here throws `sim::DataError`.

struct ShippedMap {
  /// What `load_map` takes.
  std::string id;
  std::shared_ptr<const sim::Map> map;
};

/// Those with the fewest starts come first.
std::vector<ShippedMap> shipped_maps();

/// The first shipped map that has a start for each seat.
std::shared_ptr<const sim::Map> default_map(std::size_t seats);

/// `map` is the id of a shipped map, or the path, from `folder`, of a TOML or Moving AI map.
/// A Moving AI map gets starts and ore placed on it.
std::shared_ptr<const sim::Map> load_map(std::string_view map, const std::filesystem::path& folder = {});

/// The same, but a Moving AI map stays bare.
sim::Map load_map_as_written(std::string_view map, const std::filesystem::path& folder = {});

/// Without a file, the rules that ship.
std::shared_ptr<const sim::Rules> load_rules(const std::optional<std::filesystem::path>& file = {});

/// The map and the rules that it names are found from its own folder.
sim::Scenario load_scenario(const std::filesystem::path& file);

/// As TOML, as a Moving AI map or as a picture, by the extension of `file`.
void save_map(const sim::Map& map, const std::filesystem::path& file);

/// Stores a map that was played on the LAN, unless it ships. Its file is named by a hash of its content, never by
/// anything that its sender chose.
void keep_received_map(const std::filesystem::path& data_dir, const sim::Map& map);
/// What a list calls the file: its name, or for a received map the title inside it and the start of its hash.
std::string map_file_title(const std::filesystem::path& file);

}  // namespace muster::app
