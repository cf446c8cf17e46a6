#include "sim/data/terrain_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>

namespace muster::sim {
namespace {

[[noreturn]] void refuse_letter(const LineReader& lines, std::string_view row, std::size_t column,
                                std::span<const TerrainLetter> alphabet) {
  std::string known;
  for (const TerrainLetter& entry : alphabet) {
    if (!known.contains(entry.letter)) known += {' ', entry.letter};
  }
  const auto utf8_bytes = static_cast<std::size_t>(std::max(std::countl_one(static_cast<u8>(row[column])), 1));
  lines.fail(fmt::format("unknown terrain letter {} in column {}; the letters are{}",
                         excerpt(row.substr(column, utf8_bytes)), column + 1, known));
}

}  // namespace

void read_terrain_rows(LineReader& lines, std::span<const TerrainLetter> alphabet, Map& map) {
  std::array<std::optional<Terrain>, 256> meaning;
  for (const TerrainLetter& entry : alphabet) {
    auto& known = meaning[static_cast<u8>(entry.letter)];
    if (!known) known = entry.terrain;
  }

  for (i32 y = 0; y < map.height; ++y) {
    const std::string_view row = lines.next();
    if (row.empty()) lines.fail(fmt::format("the terrain ends after {} rows, but the height is {}", y, map.height));
    for (std::size_t x = 0; x < row.size(); ++x) {
      const std::optional<Terrain> terrain = meaning[static_cast<u8>(row[x])];
      if (!terrain) refuse_letter(lines, row, x, alphabet);
      map.terrain.push_back(*terrain);
    }
    if (std::ssize(row) != map.width) {
      lines.fail(fmt::format("this row is too {}: it has {} tiles, but the width is {}",
                             std::ssize(row) < map.width ? "short" : "long", row.size(), map.width));
    }
  }
  if (!lines.next().empty()) lines.fail(fmt::format("the terrain has more rows than the height of {}", map.height));
}

std::string write_terrain_rows(const Map& map, std::span<const TerrainLetter> alphabet) {
  std::array<char, terrain_kinds> letters{};
  for (i32 kind = 0; kind < terrain_kinds; ++kind) {
    letters[kind] = std::ranges::find(alphabet, static_cast<Terrain>(kind), &TerrainLetter::terrain)->letter;
  }
  std::string rows;
  map.bounds().for_each([&](Tile tile) {
    rows += letters[static_cast<u8>(map.at(tile))];
    if (tile.x == map.width - 1) rows += '\n';
  });
  return rows;
}

}  // namespace muster::sim
