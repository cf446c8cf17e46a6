#pragma once

#include <filesystem>
#include <vector>

#include "app/settings/settings.hpp"

namespace muster::app {

struct LoadedSettings {
  /// With the default for whatever is missing or could not be read.
  Settings settings;
  /// Each names the file, the line and the cause.
  std::vector<std::string> problems;
};

std::filesystem::path settings_path(const std::filesystem::path& data_dir);

/// Never throws. A file that does not exist is no problem.
LoadedSettings load_settings(const std::filesystem::path& file);

std::string settings_text(const Settings& settings);

/// Writes atomically. A file with problems is first copied to a new name, which is returned. Throws `std::exception`.
std::optional<std::filesystem::path> save_settings(const Settings& settings, const std::filesystem::path& file);

}  // namespace muster::app
