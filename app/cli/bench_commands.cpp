#include "app/cli/bench_commands.hpp"

#include "app/bench/bots_bench.hpp"
#include "app/bench/duels_bench.hpp"
#include "app/bench/editor_bench.hpp"
#include "app/bench/movement_bench.hpp"
#include "app/bench/net_bench.hpp"
#include "app/bench/render_bench.hpp"
#include "app/bench/replay_bench.hpp"
#include "app/bench/tick_bench.hpp"

namespace muster::app {
namespace {

void add_tick_benches(CLI::App& bench, Action& chosen) {
  for (const Workload& workload : workloads()) {
    const std::string name{workload.name};
    const auto timed =
        add_subcommand(bench, chosen, name, "Time 30 game-seconds in which " + std::string{workload.description},
                       "muster bench " + name + " --units 20000", bench_workload);
    timed.options.workload = &workload;
    timed.parser.add_option("--units", timed.options.units, "In all")
        ->transform(between(2, sim::max_entities))
        ->capture_default_str();
    if (name == "groups")
      timed.parser.add_option("--map", timed.options.map, "The map to cross")->capture_default_str();
    add_threads_option(timed.parser, timed.options.threads);
  }

  const auto evidence =
      add_subcommand(bench, chosen, "evidence", "Time what a match keeps in case of a desync, in the clash",
                     "muster bench evidence --units 100000", bench_evidence);
  evidence.parser.add_option("--units", evidence.options.units, "In all")
      ->transform(between(2, sim::max_entities))
      ->capture_default_str();

  const auto economy =
      add_subcommand(bench, chosen, "economy", "Time 30 game-seconds of a game with a hard bot at every start",
                     "muster bench economy --minutes 10", bench_economy);
  economy.parser.add_option("--map", economy.options.map, "The map to play")->capture_default_str();
  economy.parser.add_option("--minutes", economy.options.minutes, "How long they play first")
      ->transform(between(0, 600))
      ->capture_default_str();
  add_threads_option(economy.parser, economy.options.threads);
}

void add_game_benches(CLI::App& bench, Action& chosen) {
  const auto movement = add_subcommand(bench, chosen, "movement", "Score how crowds move, over many starting layouts",
                                       "muster bench movement --layouts 5", bench_movement);
  movement.parser.add_option("--layouts", movement.options.layouts, "For each trial")
      ->transform(between(1, 1000))
      ->capture_default_str();
  movement.parser.add_option("--map", movement.options.map, "For the trials that cross a map")->capture_default_str();

  const auto bots = add_subcommand(bench, chosen, "bots", "Play two-bot games, and count wins and lengths",
                                   "muster bench bots --bot-level hard,easy --games 10", bench_bots);
  bots.parser.add_option("--map", bots.options.maps, "Maps for the games to take in turn");
  add_bot_level_option(bots.parser, bots.options.levels, "Two for each pairing");
  bots.parser.add_option("--games", bots.options.games, "For each pairing")
      ->transform(between(1, 100'000))
      ->capture_default_str();
  bots.parser.add_option("--seed", bots.options.first_seed, "Of the first game")
      ->transform(any_natural<sim::u64>())
      ->capture_default_str();
  bots.parser.add_option("--rules", bots.options.rules, "Rules to play by")->type_name("FILE");

  const auto duels = add_subcommand(bench, chosen, "duels", "Set every combat unit against every other at equal cost",
                                    "muster bench duels --rules my_rules.toml", bench_duels);
  duels.parser.add_option("--ore", duels.options.ore, "What each side costs")
      ->transform(between(1, sim::max_amount))
      ->capture_default_str();
  duels.parser.add_option("--rules", duels.options.rules, "Rules to fight by")->type_name("FILE");

  const auto render = add_subcommand(bench, chosen, "render", "Count draw calls, and time the window's frames",
                                     "muster bench render --units 20000", bench_render);
  render.parser.add_option("--units", render.options.units, "In the large battle")
      ->transform(between(100, 200'000))
      ->capture_default_str();
}

void add_replay_bench(CLI::App& bench, Action& chosen) {
  const auto [parser, options] =
      add_subcommand(bench, chosen, "replay", "Record a long war, and measure its file and seeks in it",
                     "muster bench replay --minutes 10", bench_replay);
  parser.add_option("--units", options.units, "In all")
      ->transform(between(2, sim::max_entities))
      ->capture_default_str();
  parser.add_option("--minutes", options.minutes, "Of game time")->transform(between(1, 600))->capture_default_str();
  parser.add_option("--map", options.map, "With an army at every start")->capture_default_str();
  parser.add_option("--record", options.record, "Keep the replay")->type_name("FILE");
}

void add_editor_bench(CLI::App& bench, Action& chosen) {
  const auto [parser, options] =
      add_subcommand(bench, chosen, "editor", "Time brush strokes and live checks on a small map and on the largest",
                     "muster bench editor --strokes 4", bench_editor);
  parser.add_option("--strokes", options.strokes, "On each map")->transform(between(1, 1000))->capture_default_str();
}

void add_net_bench(CLI::App& bench, Action& chosen) {
  const auto network =
      add_subcommand(bench, chosen, "net", "Measure latency, traffic, recovery and prediction on a simulated network",
                     "muster bench net --seeds 2", bench_net);
  network.parser.add_option("--seeds", network.options.seeds, "Runs of each trial, of which the worst counts")
      ->transform(between(1, 1000))
      ->capture_default_str();
  const auto set_part = [&part = network.options.part](const std::string& name) {
    part = name == "protocol" ? NetBenchOptions::Part::protocol : NetBenchOptions::Part::prediction;
  };
  network.parser.add_option_function<std::string>("--only", set_part, "Run half of the trials")
      ->check(CLI::IsMember({"protocol", "prediction"}));
}

}  // namespace

void add_bench_commands(CLI::App& program, Action& chosen) {
  CLI::App& bench = *program.add_subcommand("bench", "Measure speed, movement and balance")->require_subcommand(1);
  bench.footer("Example:\n  muster bench clash --units 100000");
  add_tick_benches(bench, chosen);
  add_game_benches(bench, chosen);
  add_replay_bench(bench, chosen);
  add_editor_bench(bench, chosen);
  add_net_bench(bench, chosen);
}

}  // namespace muster::app
