#include "app/files/data_folder.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <ctime>
#include <random>
#include <string>

#include "net/protocol/plain_text.hpp"

namespace muster::app {
namespace {

constexpr std::string_view autosave_prefix = "autosave-";

std::filesystem::path folder_in_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

/// A map's name comes from another computer, so only letters and digits reach the file system.
std::string file_name_part(std::string_view name) {
  constexpr std::size_t max_length = 32;
  std::string part;
  for (const unsigned char letter : name.substr(0, max_length)) {
    if (std::isalnum(letter) != 0) part += static_cast<char>(std::tolower(letter));
    if (letter == ' ') part += '_';
  }
  return part;
}

/// The random part tells apart copies of the game that share a folder and start in the same second.
std::string new_file_name(std::string_view map_name, std::string_view extension) {
  return fmt::format("{:%Y-%m-%d_%H-%M-%S}_{}_{:06x}{}", fmt::localtime(std::time(nullptr)), file_name_part(map_name),
                     std::random_device{}() >> 8U, extension);
}

/// For the autosaves, or by Windows for a device.
bool is_reserved(std::string name) {
  std::ranges::transform(name, name.begin(),
                         [](unsigned char letter) { return static_cast<char>(std::tolower(letter)); });
  name = name.substr(0, name.find_first_of(". "));
  const bool is_port = name.size() == 4 && (name.starts_with("com") || name.starts_with("lpt")) &&
                       std::isdigit(static_cast<unsigned char>(name[3])) != 0;
  return is_port || name == "con" || name == "prn" || name == "aux" || name == "nul" ||
         name.starts_with(autosave_prefix);
}

}  // namespace

std::filesystem::path default_data_dir() {
#ifdef _WIN32
  return folder_in_variable("APPDATA") / "Muster";
#else
  const std::filesystem::path chosen = folder_in_variable("XDG_DATA_HOME");
  return (chosen.empty() ? folder_in_variable("HOME") / ".local" / "share" : chosen) / "muster";
#endif
}

std::filesystem::path replays_folder(const std::filesystem::path& data_dir) { return data_dir / "replays"; }

std::filesystem::path saves_folder(const std::filesystem::path& data_dir) { return data_dir / "saves"; }

std::filesystem::path maps_folder(const std::filesystem::path& data_dir) { return data_dir / "maps"; }

std::filesystem::path save_path(const std::filesystem::path& data_dir, std::string_view name) {
  std::string safe = net::plain_text(name, max_save_name_bytes);
  std::ranges::replace_if(safe, [](char letter) { return std::string_view(R"(/\:*?"<>|)").contains(letter); }, '-');
  safe.erase(0, safe.find_first_not_of(". "));
  safe.erase(safe.find_last_not_of(". ") + 1);
  if (safe.empty() || is_reserved(safe)) safe.insert(0, "_");
  safe += save_extension;
  return saves_folder(data_dir) / std::u8string(safe.begin(), safe.end());
}

std::string file_title(const std::filesystem::path& file) {
  const std::u8string name = file.stem().u8string();
  return net::plain_text(std::string(name.begin(), name.end()), name.size());
}

std::filesystem::path next_autosave_path(const std::filesystem::path& data_dir) {
  std::array<std::filesystem::path, 3> paths;
  for (std::size_t i = 0; i < paths.size(); ++i)
    paths[i] = saves_folder(data_dir) / fmt::format("{}{}{}", autosave_prefix, i + 1, save_extension);
  return std::ranges::min(paths, {}, [](const std::filesystem::path& path) {
    // A missing file has the earliest time there is.
    std::error_code missing;
    return std::filesystem::last_write_time(path, missing);
  });
}

std::filesystem::path new_replay_path(const std::filesystem::path& data_dir, std::string_view map_name) {
  return replays_folder(data_dir) / new_file_name(map_name, replay_extension);
}

std::filesystem::path new_save_path(const std::filesystem::path& data_dir, std::string_view map_name) {
  return saves_folder(data_dir) / new_file_name(map_name, save_extension);
}

std::filesystem::path new_report_path(const std::filesystem::path& data_dir, std::string_view map_name) {
  return data_dir / "desyncs" / new_file_name(map_name, ".desync");
}

}  // namespace muster::app
