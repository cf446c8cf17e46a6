#include "app/files/content.hpp"

#include <fmt/format.h>
#include <xxhash.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "app/files/data_folder.hpp"
#include "app/files/files.hpp"
#include "app/files/map_preview.hpp"
#include "net/protocol/plain_text.hpp"
#include "sim/data/embedded.hpp"
#include "sim/data/error.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/moving_ai.hpp"
#include "sim/data/settle.hpp"
#include "sim/data/toml_value.hpp"

namespace muster::app {

std::span<const sim::EmbeddedFile> embedded_maps();
/// They can be loaded by name, but are not listed, since they are not made for a contest.
std::span<const sim::EmbeddedFile> embedded_lessons();

namespace {

std::string_view map_id_of(const sim::EmbeddedFile& file) { return file.name.substr(0, file.name.rfind('.')); }

/// In lower case, with its dot.
std::string extension_of(const std::filesystem::path& path) {
  std::string extension = path.extension().string();
  for (char& letter : extension) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  return extension;
}

bool is_moving_ai(const std::filesystem::path& path) { return extension_of(path) == ".map"; }

}  // namespace

std::vector<ShippedMap> shipped_maps() {
  std::vector<ShippedMap> maps;
  for (const sim::EmbeddedFile& file : embedded_maps())
    maps.push_back({std::string(map_id_of(file)), load_map(map_id_of(file))});
  std::ranges::stable_sort(maps, {}, [](const ShippedMap& shipped) { return shipped.map->starts.size(); });
  return maps;
}

std::shared_ptr<const sim::Map> default_map(std::size_t seats) {
  for (const ShippedMap& shipped : shipped_maps()) {
    if (shipped.map->starts.size() >= seats) return shipped.map;
  }
  throw sim::DataError(fmt::format("a match may have at most {} seats, not {}", sim::max_seats, seats));
}

std::shared_ptr<const sim::Map> load_map(std::string_view map, const std::filesystem::path& folder) {
  sim::Map loaded = load_map_as_written(map, folder);
  if (is_moving_ai(map)) sim::settle(loaded);
  return std::make_shared<const sim::Map>(std::move(loaded));
}

sim::Map load_map_as_written(std::string_view map, const std::filesystem::path& folder) {
  for (const sim::EmbeddedFile& file : embedded_lessons()) {
    if (map_id_of(file) == map) return sim::parse_map(file.bytes, file.name);
  }
  std::vector<std::string_view> shipped;
  for (const sim::EmbeddedFile& file : embedded_maps()) {
    if (map_id_of(file) == map) return sim::parse_map(file.bytes, file.name);
    shipped.push_back(map_id_of(file));
  }
  const std::filesystem::path path = folder / map;
  if (std::error_code unknown; !path.has_extension() && !std::filesystem::exists(path, unknown)) {
    throw sim::DataError(fmt::format("there is no map called \"{}\"; name a .toml or .map file, or one of {}", map,
                                     fmt::join(shipped, ", ")));
  }
  const std::string reason = fmt::format(", which holds the largest map: {0} by {0} tiles", sim::max_map_side);
  const std::string text = read_file(path, {sim::max_toml_size, reason});
  sim::Map loaded =
      is_moving_ai(path) ? sim::parse_moving_ai_map(text, path.string()) : sim::parse_map(text, path.string());
  if (loaded.name.empty()) loaded.name = net::plain_text(path.stem().string(), sim::max_title_length);
  return loaded;
}

std::shared_ptr<const sim::Rules> load_rules(const std::optional<std::filesystem::path>& file) {
  return std::make_shared<const sim::Rules>(
      file ? sim::parse_rules(read_file(*file, {sim::max_toml_size}), file->string())
           : sim::parse_rules(sim::standard_rules_text(), "the standard rules"));
}

sim::Scenario load_scenario(const std::filesystem::path& file) {
  const std::filesystem::path folder = file.parent_path();
  const sim::ScenarioLoader loader{
      .map = [&](const std::string& map) { return std::make_shared<const sim::Map>(load_map_as_written(map, folder)); },
      .rules =
          [&](const std::optional<std::string>& rules) { return rules ? load_rules(folder / *rules) : load_rules(); }};
  return sim::parse_scenario(read_file(file, {sim::max_toml_size}), file.string(), loader);
}

void save_map(const sim::Map& map, const std::filesystem::path& file) {
  const std::string extension = extension_of(file);
  if (extension == ".toml") return write_file_atomically(file, sim::write_map(map));
  if (extension == ".map") return write_file_atomically(file, sim::write_moving_ai_map(map));
  if (extension == ".png") return write_file_atomically(file, map_preview_png(map, *load_rules()));
  throw sim::DataError(fmt::format("{}: a map can be written as .toml, .map or .png", file.string()));
}

void keep_received_map(const std::filesystem::path& data_dir, const sim::Map& map) {
  const std::string text = sim::write_map(map);
  const XXH128_hash_t hash = XXH3_128bits(text.data(), text.size());
  const std::filesystem::path file =
      maps_folder(data_dir) / fmt::format("{:016x}{:016x}.toml", hash.high64, hash.low64);
  if (std::error_code unknown; exists(file, unknown)) return;
  for (const sim::EmbeddedFile& shipped : embedded_maps()) {
    if (shipped.bytes.contains(map.name) && sim::write_map(*load_map(map_id_of(shipped))) == text) return;
  }
  write_file_atomically(file, text);
}

std::string map_file_title(const std::filesystem::path& file) {
  std::string name = file_title(file);
  if (name.size() != 2 * sizeof(XXH128_hash_t) || name.find_first_not_of("0123456789abcdef") != std::string::npos)
    return name;
  // The title follows the format's line, so the rest need not be read.
  std::ifstream stream{file};
  std::string line;
  std::getline(std::getline(stream, line), line);
  try {
    const std::string title = sim::TomlValue::parse(line, "")["name"].text(sim::max_title_length);
    return fmt::format("{} ({:.4})", net::plain_text(title, sim::max_title_length), name);
  } catch (const sim::DataError&) {
    return name;
  }
}

}  // namespace muster::app
