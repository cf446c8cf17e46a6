#include "app/editor/files/shelf.hpp"

#include "app/editor/model/clips.hpp"
#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/files.hpp"
#include "app/text/folding.hpp"
#include "app/text/text.hpp"
#include "sim/data/text.hpp"

namespace muster::app::editor {
namespace {

constexpr std::size_t most_recent_maps = 12;
constexpr i32 new_map_side = 160;

std::filesystem::path recent_list(const std::filesystem::path& data_dir) {
  return editor_folder(data_dir) / "recent_maps";
}

}  // namespace

std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::filesystem::path path_of(std::string_view utf8) { return std::u8string(utf8.begin(), utf8.end()); }

OpenedMap open_map(const std::string& map) {
  const std::filesystem::path path{map};
  const bool is_toml = folded(path.extension().string()) == ".toml";
  std::error_code unknown;
  const bool is_new = is_toml && !exists(path, unknown) && !unknown;
  OpenedMap opened = is_new ? new_map() : OpenedMap{*load_map(map)};
  if (is_toml) opened.file = absolute(path);
  // A file's name need not be text that a map may hold.
  if (is_new || opened.map.name == path.stem().string()) opened.map.name = file_title(path);
  return opened;
}

OpenedMap new_map() {
  OpenedMap opened{blank_map(new_map_side, new_map_side, sim::Terrain::grass)};
  opened.map.name = tr("editor.untitled");
  return opened;
}

std::filesystem::path file_for(const std::filesystem::path& folder, std::string_view name, std::string_view extension) {
  if (folded(name).ends_with(extension) && name.size() > extension.size() && name.back() != ' ')
    name.remove_suffix(extension.size());
  return folder / save_path({}, name).filename().replace_extension(extension);
}

std::vector<std::filesystem::path> recent_maps(const std::filesystem::path& data_dir) {
  std::vector<std::filesystem::path> files;
  std::error_code unknown;
  try {
    const std::string text = read_file(recent_list(data_dir), {mebibyte});
    sim::LineReader lines{text, ""};
    for (std::string_view line; files.size() < most_recent_maps && !(line = lines.next()).empty();) {
      if (is_regular_file(path_of(line), unknown)) files.push_back(path_of(line));
    }
  } catch (const sim::DataError&) {
    return {};
  }
  return files;
}

void note_recent_map(const std::filesystem::path& data_dir, const std::filesystem::path& file) {
  std::string text = utf8_of(file) + '\n';
  for (const std::filesystem::path& other : recent_maps(data_dir)) {
    if (other != file) text += utf8_of(other) + '\n';
  }
  try {
    write_file_atomically(recent_list(data_dir), text);
  } catch (const sim::DataError&) {
    return;
  }
}

}  // namespace muster::app::editor
