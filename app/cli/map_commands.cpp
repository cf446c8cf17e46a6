#include "app/cli/map_commands.hpp"

#include <algorithm>

#include "app/cli/json.hpp"
#include "app/files/content.hpp"
#include "sim/data/map_generator.hpp"
#include "sim/data/survey.hpp"

namespace muster::app {
namespace {

Json finding_texts(const std::vector<sim::Finding>& findings) {
  Json texts = Json::array();
  for (const sim::Finding& finding : findings) texts.push_back(finding.text());
  return texts;
}

/// The problems and then the warnings, for a program to read.
Json findings_json(const sim::MapSurvey& survey) {
  Json all = Json::array();
  for (const auto* findings : {&survey.problems, &survey.warnings}) {
    for (const sim::Finding& finding : *findings) {
      all.push_back({{"kind", finding.kind_name()}, {"at", {finding.place.x, finding.place.y}}});
    }
  }
  return all;
}

Json survey_json(const sim::Map& map, const sim::MapSurvey& survey) {
  Json per_start = Json::array();
  for (const sim::StartSurvey& start : survey.starts) {
    const sim::Tile at = map.starts[per_start.size()];
    Json walks = Json::array();
    for (const std::optional<sim::i32>& walk : start.walks) walks.push_back(or_null(walk));
    per_start.push_back(
        {{"at", {at.x, at.y}}, {"home_ore", start.home_ore}, {"nearest_ore", start.nearest_ore}, {"walks", walks}});
  }
  return {{"ok", survey.problems.empty()},
          {"width", map.width},
          {"height", map.height},
          {"open_tiles", survey.open_tiles},
          {"starts", map.starts.size()},
          {"problems", finding_texts(survey.problems)},
          {"warnings", finding_texts(survey.warnings)},
          {"findings", findings_json(survey)},
          {"per_start", per_start}};
}

void print_survey(const sim::Map& map, const sim::MapSurvey& survey) {
  fmt::print("{}: {} by {} tiles, {} of them open, {} starts.\n", map.name, map.width, map.height, survey.open_tiles,
             map.starts.size());
  if (!survey.starts.empty()) fmt::print("Start     x     y  Home ore  Nearest ore  Tiles to walk to each start\n");
  for (std::size_t index = 0; index < survey.starts.size(); ++index) {
    const sim::StartSurvey& start = survey.starts[index];
    fmt::print("{:5} {:5} {:5} {:9} {:12} ", index, map.starts[index].x, map.starts[index].y, start.home_ore,
               start.nearest_ore);
    for (const std::optional<sim::i32>& walk : start.walks) fmt::print(" {:>4}", walk ? std::to_string(*walk) : "-");
    fmt::print("\n");
  }
  for (const sim::Finding& warning : survey.warnings) fmt::print("Warning: {}.\n", warning.text());
  if (survey.problems.empty()) fmt::print("The map is playable.\n");
}

ExitStatus write_out(const sim::Map& map, const std::filesystem::path& out, const GlobalOptions& global) {
  save_map(map, out);
  if (global.json) {
    print_json({{"out", out.string()},
                {"name", map.name},
                {"width", map.width},
                {"height", map.height},
                {"starts", map.starts.size()}});
  } else {
    fmt::print("Wrote {}: {}, {} by {} tiles.\n", out.string(), map.name, map.width, map.height);
  }
  return ExitStatus::success;
}

}  // namespace

ExitStatus check_map(const MapCheckOptions& options, const GlobalOptions& global) {
  const std::shared_ptr<const sim::Map> map = load_map(options.map);
  const sim::MapSurvey survey = sim::survey(*map, *load_rules(options.rules));
  if (global.json) {
    print_json(survey_json(*map, survey));
  } else {
    print_survey(*map, survey);
  }
  for (const sim::Finding& problem : survey.problems) {
    fmt::print(stderr, "muster: {}: {}\n", options.map, problem.text());
  }
  return survey.problems.empty() ? ExitStatus::success : ExitStatus::check_failed;
}

ExitStatus convert_map(const MapConvertOptions& options, const GlobalOptions& global) {
  return write_out(*load_map(options.map), options.out, global);
}

ExitStatus generate_map(const MapGenerateOptions& options, const GlobalOptions& global) {
  sim::MapRecipe recipe{options.seed, options.size.value_or(sim::usual_map_size(options.players)), options.players};
  const auto style = std::ranges::find(sim::map_style_names, options.style);
  if (style != sim::map_style_names.end())
    recipe.style = static_cast<sim::MapStyle>(style - sim::map_style_names.begin());
  return write_out(sim::generate_map(recipe), options.out, global);
}

ExitStatus list_maps(const MapListOptions& /*options*/, const GlobalOptions& global) {
  Json maps = Json::array();
  for (const auto& [id, map] : shipped_maps()) {
    maps.push_back({{"id", id}, {"starts", map->starts.size()}, {"width", map->width}, {"height", map->height}});
    if (global.json) continue;
    fmt::print("{:<12} {:2} seats  {} by {}  {}\n", id, map->starts.size(), map->width, map->height, map->description);
  }
  if (global.json) print_json({{"maps", maps}});
  return ExitStatus::success;
}

}  // namespace muster::app
