#pragma once

#include <filesystem>
#include <string_view>

namespace muster::app {

/// The platform's usual place for a program's data. It may not exist yet.
std::filesystem::path default_data_dir();

std::filesystem::path replays_folder(const std::filesystem::path& data_dir);
std::filesystem::path saves_folder(const std::filesystem::path& data_dir);

/// Of the few files that autosaves take turns in, one that is missing or else the oldest.
std::filesystem::path next_autosave_path(const std::filesystem::path& data_dir);

/// A file in the replays' folder of `data_dir`, named after the time and the map, that no other match will pick.
std::filesystem::path new_replay_path(const std::filesystem::path& data_dir, std::string_view map_name);
/// The same for a desync report.
std::filesystem::path new_report_path(const std::filesystem::path& data_dir, std::string_view map_name);

}  // namespace muster::app
