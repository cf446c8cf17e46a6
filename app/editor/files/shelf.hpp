#pragma once

#include <filesystem>
#include <vector>

#include "sim/data/map.hpp"

// Where the editor's maps come from and go to. What reads or writes a map throws `sim::DataError`.
namespace muster::app::editor {

/// For the editor's own files.
inline std::filesystem::path editor_folder(const std::filesystem::path& data_dir) { return data_dir / "editor"; }

std::string utf8_of(const std::filesystem::path& path);
std::filesystem::path path_of(std::string_view utf8);

struct OpenedMap {
  sim::Map map;
  /// Where it is saved. Empty for a new map, one that ships and a Moving AI map.
  std::filesystem::path file;
  /// The draft that it was recovered from, if any.
  std::filesystem::path draft;
};

/// `map` is what `load_map` takes. A `.toml` file that does not exist is where a new map will be saved.
OpenedMap open_map(const std::string& map);
OpenedMap new_map();

/// The file in `folder` for a name that a player typed, whatever that holds.
std::filesystem::path file_for(const std::filesystem::path& folder, std::string_view name, std::string_view extension);

/// Those that still exist, the latest first.
std::vector<std::filesystem::path> recent_maps(const std::filesystem::path& data_dir);
/// A failure to write the list is not worth telling.
void note_recent_map(const std::filesystem::path& data_dir, const std::filesystem::path& file);

}  // namespace muster::app::editor
