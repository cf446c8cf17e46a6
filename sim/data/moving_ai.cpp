#include "sim/data/moving_ai.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "sim/data/number_text.hpp"
#include "sim/data/terrain_rows.hpp"

namespace muster::sim {
namespace {

/// The first entry for a letter is how it is read, and the first for a terrain how that is written.
constexpr std::array<TerrainLetter, 10> moving_ai_alphabet{{{'.', Terrain::grass},
                                                            {'.', Terrain::dirt},
                                                            {'.', Terrain::sand},
                                                            {'.', Terrain::rock},
                                                            {'G', Terrain::dirt},
                                                            {'S', Terrain::sand},
                                                            {'@', Terrain::cliff},
                                                            {'O', Terrain::cliff},
                                                            {'T', Terrain::forest},
                                                            {'W', Terrain::water}}};

i32 read_whole_number(const LineReader& lines, std::string_view what, std::string_view word, i32 low, i32 high) {
  const std::optional<i32> value = parse_number<i32>(word);
  if (!value || *value < low || *value > high) {
    lines.fail(fmt::format("the {} must be a whole number from {} to {}, not {}", what, low, high, excerpt(word)));
  }
  return *value;
}

i64 read_millionths(const LineReader& lines, std::string_view word) {
  constexpr std::size_t places = 6;
  const std::size_t point = std::min(word.find('.'), word.size());
  const std::optional<i32> whole = parse_number<i32>(word.substr(0, point));
  std::string decimals(word.substr(std::min(point + 1, word.size())));
  if (!whole || word.starts_with('-') || decimals.find_first_not_of("0123456789") != std::string::npos) {
    lines.fail(fmt::format("the length must be a number such as 12.5, not {}", excerpt(word)));
  }
  decimals.resize(places, '0');
  return i64{*whole} * 1'000'000 + *parse_number<i32>(decimals);
}

}  // namespace

Map parse_moving_ai_map(std::string_view text, std::string_view source) {
  LineReader lines(text, source);
  if (const std::string_view first = lines.next(); words_of(first) != std::vector<std::string_view>{"type", "octile"}) {
    lines.fail("a Moving AI map must begin with `type octile`, not " + excerpt(first));
  }
  Map map;
  for (std::string_view line = lines.next(); line != "map"; line = lines.next()) {
    if (line.empty()) lines.fail("the file ends before the line `map`");
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() != 2 || (words[0] != "height" && words[0] != "width")) {
      lines.fail(fmt::format("expected `height H`, `width W` or `map`, not {}", excerpt(line)));
    }
    (words[0] == "height" ? map.height : map.width) = read_whole_number(lines, words[0], words[1], 1, max_map_side);
  }
  if (map.width == 0 || map.height == 0) lines.fail("both `height` and `width` must come before `map`");
  read_terrain_rows(lines, moving_ai_alphabet, map);
  return map;
}

std::string write_moving_ai_map(const Map& map) {
  return fmt::format("type octile\nheight {}\nwidth {}\nmap\n{}", map.height, map.width,
                     write_terrain_rows(map, moving_ai_alphabet));
}

std::vector<PathQuery> parse_moving_ai_scenario(std::string_view text, std::string_view source, const Map& map) {
  LineReader lines(text, source);
  const std::string_view first = lines.next();
  const std::vector<std::string_view> version = words_of(first);
  if (version.size() != 2 || version[0] != "version" || (version[1] != "1" && version[1] != "1.0")) {
    lines.fail("a Moving AI scenario must begin with `version 1`, not " + excerpt(first));
  }
  std::vector<PathQuery> queries;
  for (std::string_view line = lines.next(); !line.empty(); line = lines.next()) {
    constexpr std::size_t row_fields = 9;
    const std::vector<std::string_view> words = words_of(line);
    if (words.size() < row_fields) {
      lines.fail(
          fmt::format("this row has {} of the {} fields: bucket, map, width, height, start x and y, goal x and "
                      "y, and length",
                      words.size(), row_fields));
    }
    // From the end, since the map's path may hold spaces.
    const std::span<const std::string_view> fields = std::span(words).last(7);
    if (parse_number<i32>(fields[0]) != map.width || parse_number<i32>(fields[1]) != map.height) {
      lines.fail(fmt::format("this row is for a map of {} by {}, but the map is {} by {}", excerpt(fields[0]),
                             excerpt(fields[1]), map.width, map.height));
    }
    queries.push_back({.from = {read_whole_number(lines, "start's x", fields[2], 0, map.width - 1),
                                read_whole_number(lines, "start's y", fields[3], 0, map.height - 1)},
                       .to = {read_whole_number(lines, "goal's x", fields[4], 0, map.width - 1),
                              read_whole_number(lines, "goal's y", fields[5], 0, map.height - 1)},
                       .length_millionths = read_millionths(lines, fields[6])});
  }
  return queries;
}

}  // namespace muster::sim
