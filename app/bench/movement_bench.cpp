#include "app/bench/movement_bench.hpp"

#include <cstdio>

#include "app/bench/movement_trials.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"

namespace muster::app {

ExitStatus bench_movement(const MovementOptions& options, const GlobalOptions& global) {
  const auto rules = load_rules();
  const sim::Map map = load_map_as_written(options.map);
  fmt::print(
      "| Trial | Mean time | Left behind | Still after | Overlap at rest | Contacts over half deep | Walk over "
      "shortest |\n");
  fmt::print("|---|--:|--:|--:|--:|--:|--:|\n");
  Json trials = Json::array();
  for (const MovementTrial& trial : movement_trials()) {
    MovementScore all;
    {
      Progress progress(std::string{trial.name}, options.layouts);
      for (std::uint32_t layout = 0; layout < options.layouts; ++layout) {
        const MovementScore one = trial.run(rules, map, layout);
        all = {all.seconds + one.seconds / options.layouts,
               all.left_behind + one.left_behind,
               std::max(all.restless_seconds, one.restless_seconds),
               std::max(all.overlap_at_rest, one.overlap_at_rest),
               std::max(all.crushed, one.crushed),
               std::max(all.detour, one.detour)};
        progress.show(layout);
      }
    }
    fmt::print("| {} | {:.0f} s | {} | {:.1f} s | {:.1f}% | {:.2f}% | {} |\n", trial.name, all.seconds, all.left_behind,
               all.restless_seconds, all.overlap_at_rest * 100, all.crushed * 100,
               all.detour ? fmt::format("{:+.1f}%", *all.detour * 100 - 100) : "");
    std::fflush(stdout);
    trials.push_back({{"name", trial.name},
                      {"mean_seconds", all.seconds},
                      {"left_behind", all.left_behind},
                      {"restless_seconds", all.restless_seconds},
                      {"overlap_at_rest", all.overlap_at_rest},
                      {"crushed", all.crushed},
                      {"detour", or_null(all.detour)}});
  }
  if (global.json) print_json({{"layouts", options.layouts}, {"trials", trials}});
  return ExitStatus::success;
}

}  // namespace muster::app
