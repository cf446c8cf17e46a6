#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace muster::app {

inline constexpr std::string_view replay_extension = ".replay";
inline constexpr std::string_view save_extension = ".save";
inline constexpr std::size_t max_save_name_bytes = 120;

/// The platform's usual place for a program's data. It may not exist yet.
std::filesystem::path default_data_dir();

std::filesystem::path replays_folder(const std::filesystem::path& data_dir);
std::filesystem::path saves_folder(const std::filesystem::path& data_dir);
/// The lobby lists the maps in it.
std::filesystem::path maps_folder(const std::filesystem::path& data_dir);

/// The file in the saves' folder for a name that a player typed. Whatever that holds, the file lies in that folder, has
/// a name that every platform takes, and is no autosave.
std::filesystem::path save_path(const std::filesystem::path& data_dir, std::string_view name);
/// What the window calls a save or a replay: its name without the extension, as plain UTF-8.
std::string file_title(const std::filesystem::path& file);

/// Of the few files that autosaves take turns in, one that is missing or else the oldest.
std::filesystem::path next_autosave_path(const std::filesystem::path& data_dir);

/// A file in the replays' folder of `data_dir`, named after the time and the map, that no other match will pick.
std::filesystem::path new_replay_path(const std::filesystem::path& data_dir, std::string_view map_name);
/// The same for a save that no player has named.
std::filesystem::path new_save_path(const std::filesystem::path& data_dir, std::string_view map_name);
/// The same for a desync report.
std::filesystem::path new_report_path(const std::filesystem::path& data_dir, std::string_view map_name);

}  // namespace muster::app
