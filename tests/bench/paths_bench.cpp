// Times the pathfinder against Boost.Graph's A* on four StarCraft maps of the Moving AI benchmarks.

#include <fmt/core.h>

#include <boost/graph/adjacency_list.hpp>
#include <boost/graph/astar_search.hpp>
#include <cmath>

#include "app/files/files.hpp"
#include "sim/data/moving_ai.hpp"
#include "sim/space/pathfinder.hpp"
#include "tests/bench/cpu_time.hpp"

namespace muster::sim {
namespace {

constexpr std::array map_names{"Aftershock", "BigGameHunters", "Crossroads", "TheFrozenSea"};
constexpr std::size_t rows_per_map = 200;
constexpr i32 building_side = 4;

/// A* on an adjacency list of the open tiles, with the octile heuristic, reused property maps and an exit at the goal.
class BoostSearch {
 public:
  explicit BoostSearch(const Passability& terrain) : width_(terrain.bounds().width()) {
    terrain.bounds().for_each([&](Tile tile) {
      vertices_.push_back(tiles_.size());
      if (!terrain.open(tile)) return;
      tiles_.push_back(tile);
      boost::add_vertex(graph_);
    });
    for (const Tile tile : tiles_) {
      for (const Tile step : compass_steps) {
        const Tile to = tile + step;
        if (!terrain.open(to) || !terrain.open({to.x, tile.y}) || !terrain.open({tile.x, to.y})) continue;
        boost::add_edge(vertex_at(tile), vertex_at(to), octile_cost(step), graph_);
      }
    }
    parents_.resize(tiles_.size());
    costs_.resize(tiles_.size());
    estimates_.resize(tiles_.size());
    colours_.resize(tiles_.size());
  }

  std::optional<i32> cost(Tile from, Tile to) {
    try {
      boost::astar_search(
          graph_, vertex_at(from), [&](Vertex vertex) { return octile_cost(tiles_[vertex] - to); },
          boost::visitor(GoalVisitor{.goal = vertex_at(to)})
              .predecessor_map(parents_.data())
              .distance_map(costs_.data())
              .rank_map(estimates_.data())
              .color_map(colours_.data()));
    } catch (const GoalReached&) {
      return costs_[vertex_at(to)];
    }
    return std::nullopt;
  }

 private:
  using Graph = boost::adjacency_list<boost::vecS, boost::vecS, boost::directedS, boost::no_property,
                                      boost::property<boost::edge_weight_t, i32>>;
  using Vertex = Graph::vertex_descriptor;
  struct GoalReached {};
  struct GoalVisitor : boost::default_astar_visitor {
    Vertex goal;

    void examine_vertex(Vertex vertex, const Graph& /*graph*/) const {
      if (vertex == goal) throw GoalReached{};
    }
  };

  Vertex vertex_at(Tile tile) const { return vertices_[tile.y * width_ + tile.x]; }

  i32 width_;
  std::vector<Tile> tiles_;
  std::vector<Vertex> vertices_;
  Graph graph_;
  std::vector<Vertex> parents_;
  std::vector<i32> costs_;
  std::vector<i32> estimates_;
  std::vector<boost::default_color_type> colours_;
};

/// Means, but for the preparation.
struct Timings {
  double prepare_us = 0;
  double boost_us = 0;
  double search_us = 0;
  double repair_us = 0;
};

/// Places a building at the start of each query that has room for one, and leaves it there.
double mean_repair_us(Passability& current, Pathfinder& pathfinder, const std::vector<PathQuery>& queries) {
  double total_us = 0;
  i32 placed = 0;
  for (const PathQuery& query : queries) {
    const TileRect site = TileRect::square(query.from, building_side);
    bool free = true;
    site.for_each([&](Tile tile) { free = free && current.open(tile); });
    if (!free) continue;
    total_us += cpu_us_of([&] {
      current.set_blocked(site, true);
      pathfinder.repair(current, site);
    });
    ++placed;
  }
  return total_us / placed;
}

Timings time_map(const std::string& path) {
  const Map map = parse_moving_ai_map(app::read_file(path), path);
  const auto rows = parse_moving_ai_scenario(app::read_file(path + ".scen"), path + ".scen", map);
  std::vector<PathQuery> queries;
  queries.reserve(rows_per_map);
  for (std::size_t i = 0; i < rows_per_map; ++i) queries.push_back(rows.at(i * rows.size() / rows_per_map));

  Timings timings;
  Passability ground(map);
  std::optional<Pathfinder> pathfinder;
  timings.prepare_us = cpu_us_of([&] { pathfinder.emplace(ground, ground); });

  // Each side runs the queries once, straight after its own preparation.
  PathScratch scratch;
  std::vector<Tile> corners;
  std::vector<std::optional<i32>> ours(rows_per_map);
  timings.search_us = cpu_us_of([&] {
    for (std::size_t i = 0; i < rows_per_map; ++i) {
      if (!pathfinder->find(Girth::narrow, queries[i].from, queries[i].to, scratch, corners).found) continue;
      ours[i] = 0;
      for (std::size_t leg = 1; leg < corners.size(); ++leg) *ours[i] += octile_cost(corners[leg] - corners[leg - 1]);
    }
  });
  BoostSearch baseline(ground);
  std::vector<std::optional<i32>> theirs(rows_per_map);
  timings.boost_us = cpu_us_of([&] {
    for (std::size_t i = 0; i < rows_per_map; ++i) theirs[i] = baseline.cost(queries[i].from, queries[i].to);
  });
  if (ours != theirs) throw std::runtime_error(path + ": the two searches disagree on a length");
  timings.search_us /= rows_per_map;
  timings.boost_us /= rows_per_map;
  timings.repair_us = mean_repair_us(ground, *pathfinder, queries);
  return timings;
}

void print_comparison(const std::filesystem::path& folder) {
  fmt::print(
      "| Map | Boost.Graph, us | Muster, us | Times as fast | Preparation, ms | Repair, us | Repair, of one "
      "Boost.Graph query |\n|---|---|---|---|---|---|---|\n");
  double product = 1;
  for (const char* name : map_names) {
    const Timings mean = time_map((folder / "sc1" / name).string() + ".map");
    product *= mean.boost_us / mean.search_us;
    fmt::print("| {} | {:.0f} | {:.1f} | {:.0f} | {:.0f} | {:.0f} | {:.2f}% |\n", name, mean.boost_us, mean.search_us,
               mean.boost_us / mean.search_us, mean.prepare_us / 1000, mean.repair_us,
               100 * mean.repair_us / mean.boost_us);
  }
  fmt::print("| Geometric mean | | | {:.0f} | | | |\n", std::pow(product, 1.0 / map_names.size()));
}

}  // namespace
}  // namespace muster::sim

int main(int count, char** arguments) try {
  if (count != 2)
    throw std::runtime_error("usage: paths_bench FOLDER, which holds Moving AI's sc1/*.map and *.map.scen");
  muster::sim::print_comparison(arguments[1]);
} catch (const std::exception& error) {
  std::fprintf(stderr, "paths_bench: %s\n", error.what());
  return 2;
}
