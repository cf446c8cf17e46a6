#include "app/cli/path_command.hpp"

#include <chrono>
#include <cmath>

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "sim/data/moving_ai.hpp"
#include "sim/space/pathfinder.hpp"

namespace muster::app {
namespace {

double microseconds_since(std::chrono::steady_clock::time_point start) {
  return std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count();
}

double path_length(const std::vector<sim::Tile>& corners) {
  double length = 0;
  for (std::size_t i = 1; i < corners.size(); ++i) {
    length += std::hypot(corners[i].x - corners[i - 1].x, corners[i].y - corners[i - 1].y);
  }
  return length;
}

/// Scenario files round their lengths to as few as two decimals.
bool is_stated_length(double length, const sim::PathQuery& query) {
  return std::abs(length - static_cast<double>(query.length_millionths) / 1e6) <= 0.0051 + length / 1e6;
}

}  // namespace

ExitStatus find_paths(const PathOptions& options, const GlobalOptions& global) {
  const sim::Map map = load_map_as_written(options.map);
  const auto queries = sim::parse_moving_ai_scenario(read_file(options.scenario), options.scenario.string(), map);

  const auto began = std::chrono::steady_clock::now();
  const sim::Passability terrain(map);
  const sim::Pathfinder pathfinder(terrain, terrain);
  const double prepare_ms = microseconds_since(began) / 1000;

  sim::PathScratch scratch;
  std::vector<sim::Tile> corners;
  Json lengths = Json::array();
  std::size_t without_path = 0;
  std::size_t as_stated = 0;
  double mean_us = 0;
  double max_us = 0;
  for (Progress progress("Searching", queries.size()); const sim::PathQuery& query : queries) {
    const auto asked = std::chrono::steady_clock::now();
    const bool found = pathfinder.find(sim::Girth::narrow, query.from, query.to, scratch, corners).found;
    const double search_us = microseconds_since(asked);
    mean_us += search_us / static_cast<double>(queries.size());
    max_us = std::max(max_us, search_us);
    const double length = path_length(corners);
    lengths.push_back(found ? Json(length) : Json());
    without_path += found ? 0 : 1;
    as_stated += found && is_stated_length(length, query) ? 1 : 0;
    progress.show(lengths.size());
  }

  fmt::print("{} rows: {} of the stated length, {} of another, {} with no path\n", queries.size(), as_stated,
             queries.size() - as_stated - without_path, without_path);
  fmt::print("{:.1f} ms to prepare; {:.1f} us a search, {:.1f} us at most\n", prepare_ms, mean_us, max_us);
  if (global.json) {
    print_json({{"lengths", lengths}, {"mean_us", mean_us}, {"max_us", max_us}, {"prepare_ms", prepare_ms}});
  }
  return ExitStatus::success;
}

}  // namespace muster::app
