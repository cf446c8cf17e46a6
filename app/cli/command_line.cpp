#include "app/cli/command_line.hpp"

#include <fmt/core.h>

#include <cstdio>

#include "app/cli/bench_commands.hpp"
#include "app/cli/desync_commands.hpp"
#include "app/cli/edit_command.hpp"
#include "app/cli/list_command.hpp"
#include "app/cli/map_commands.hpp"
#include "app/cli/match_commands.hpp"
#include "app/cli/path_command.hpp"
#include "app/cli/run_command.hpp"
#include "app/cli/settings_command.hpp"
#include "app/cli/soak_command.hpp"
#include "app/cli/subcommand.hpp"
#include "app/cli/verify_command.hpp"
#include "app/files/data_folder.hpp"
#include "app/scenes/failure_dialog.hpp"
#include "sim/data/map_generator.hpp"

namespace muster::app {
namespace {

void add_global_options(CLI::App& program, GlobalOptions& global) {
  program.add_option("--data-dir", global.data_dir, "Where replays and settings are kept")
      ->envname("MUSTER_DATA_DIR")
      ->type_name("DIR");
  program.add_option("--interface", global.interface_name, "Confine every socket to this network interface")
      ->envname("MUSTER_INTERFACE")
      ->type_name("NAME");
  program.add_flag("--json", global.json, "End the output with one line of JSON");
}

void add_checksums_option(CLI::App& parser, std::optional<std::filesystem::path>& file) {
  parser.add_option("--checksums", file, "Write a line `TICK HEX` for each tick")->type_name("FILE");
}

void add_run_command(CLI::App& program, Action& chosen) {
  constexpr int max_ticks = std::numeric_limits<int>::max();
  const auto [parser, options] =
      add_subcommand(program, chosen, "run", "Run a scenario with no window",
                     "muster run maps/scenarios/ford_crossing.toml --ticks 2700 --dump units.jsonl", run_scenario);
  parser.add_option("SCENARIO", options.scenario, "A map, armies and timed orders, in TOML")->required();
  parser.add_option("--ticks", options.ticks, "How long to run, at 30 ticks a second")
      ->required()
      ->transform(between(0, max_ticks).description(""));
  add_threads_option(parser, options.threads);
  add_checksums_option(parser, options.recording.checksums);
  parser.add_option("--record", options.recording.replay, "Write a replay")->type_name("FILE");
  CLI::Option* const dump =
      parser.add_option("--dump", options.dump, "Write a line of JSON for each unit at the last tick");
  parser.add_option("--dump-every", options.dump_every, "Also dump tick 0 and every tick that is a multiple of this")
      ->transform(between(1, max_ticks).description(""))
      ->needs(dump->type_name("FILE"));
}

void add_verify_command(CLI::App& program, Action& chosen) {
  const auto [parser, options] = add_subcommand(
      program, chosen, "verify", "Simulate a replay again and compare every checksum (exit 1 if one differs)",
      "muster verify match.replay --threads 4", verify_replay);
  parser.add_option("REPLAY", options.replay, "A file that was cut is checked as far as it goes")->required();
  add_threads_option(parser, options.threads);
  add_checksums_option(parser, options.checksums);
}

void add_list_command(CLI::App& program, Action& chosen) {
  const auto [parser, options] =
      add_subcommand(program, chosen, "list", "List the matches on the LAN", "muster list --json", list_matches);
  parser.add_option("address", options.address, "Also ask this computer, which helps where broadcast is blocked")
      ->type_name("ADDRESS[:PORT]");
}

void add_desync_commands(CLI::App& program, Action& chosen) {
  const auto sync = add_subcommand(program, chosen, "synctest",
                                   "Step a restored twin beside a match, and audit caches (exit 1 if they differ)",
                                   "muster synctest --bots 4 --army 3000 --ticks 900", run_synctest);
  sync.parser.add_option("REPLAY", sync.options.replay, "A replay, save or desync report; without one, bots play");
  sync.parser.add_option("--ticks", sync.options.ticks, "Stop after this tick")->transform(any_natural<sim::Tick>());
  sync.parser.add_option("--every", sync.options.every, "Ticks from one restored twin to the next")
      ->transform(between(1, 1'000'000))
      ->capture_default_str();
  add_threads_option(sync.parser, sync.options.threads);
  add_setup_options(sync.parser, sync.options.setup);

  const auto diff =
      add_subcommand(program, chosen, "diff", "Name the first tick, entity and field that differ (exit 1 if any does)",
                     "muster diff ann.replay bob.replay", run_diff);
  diff.parser.add_option("A", diff.options.a, "A replay, save or desync report")->required();
  diff.parser.add_option("B", diff.options.b, "Another; without it, the two states in the report A are compared");
}

void add_soak_command(CLI::App& program, Action& chosen) {
  const auto [parser, options] = add_subcommand(
      program, chosen, "soak", "Play whole matches on a simulated network with seeded faults (exit 1 if one fails)",
      "muster soak --seeds 1..1000 --threads 4", run_soak);
  const auto set_seeds = [&options](const std::string& text) { options.seeds = parse_seeds(text); };
  parser.add_option_function<std::string>("--seeds", set_seeds, "One match for each, the last included")
      ->type_name("A..B")
      ->default_str("1..100");
  const auto set_game = [&options](const std::string& name) {
    options.game = name == "bots" ? SoakGame::bots : SoakGame::tiny;
    options.arguments += " --game " + name;
  };
  parser
      .add_option_function<std::string>("--game", set_game,
                                        "tiny, for the network's faults; or bots, for whole games with desyncs")
      ->check(CLI::IsMember({"tiny", "bots"}))
      ->default_str("tiny");
  const std::map<std::string, Predicting> ways{
      {"on", Predicting::on}, {"off", Predicting::off}, {"mixed", Predicting::mixed}, {"each", Predicting::each}};
  const auto set_prediction = [&options, ways](const std::string& name) {
    options.predicting = ways.at(name);
    options.arguments += " --prediction " + name;
  };
  parser
      .add_option_function<std::string>("--prediction", set_prediction,
                                        "Of the bots' peers; each compares the other three")
      ->check(CLI::IsMember(ways))
      ->default_str("mixed");
  const std::map<std::string, net::Flaw> flaws{{"lowest-turn", net::Flaw::lowest_turn},
                                               {"no-quorum", net::Flaw::no_quorum},
                                               {"no-freeze", net::Flaw::no_freeze},
                                               {"forget-accepted", net::Flaw::forget_accepted}};
  const auto set_flaw = [&options, flaws](const std::string& name) {
    options.flaw = flaws.at(name);
    options.arguments += " --break " + name;
  };
  parser.add_option_function<std::string>("--break", set_flaw, "Break a rule of the agreement, to see the soak fail")
      ->check(CLI::IsMember(flaws))
      ->type_name("RULE");
  add_threads_option(parser, options.threads);
  parser.get_option("--threads")->description("Matches to play at once");
}

void add_map_commands(CLI::App& program, Action& chosen) {
  const std::string map_help =
      "The name of a map that ships, a .toml map, or a Moving AI .map, which gets starts and ore";
  CLI::App& map = *program.add_subcommand("map", "List, check, convert and generate maps")->require_subcommand(1);
  map.footer("Example:\n  muster map check twin_fords");
  add_subcommand(map, chosen, "list", "List the maps that ship", "muster map list", list_maps);

  const auto check =
      add_subcommand(map, chosen, "check", "Say whether a map is playable (exit 1 if not) and how fair it is",
                     "muster map check twin_fords", check_map);
  check.parser.add_option("MAP", check.options.map, map_help)->required();
  check.parser.add_option("--rules", check.options.rules, "Rules to check it against")->type_name("FILE");

  const auto convert = add_subcommand(map, chosen, "convert", "Write a map in another format, or draw it",
                                      "muster map convert twin_fords my_map.toml", convert_map);
  convert.parser.add_option("IN", convert.options.map, map_help)->required();
  convert.parser.add_option("OUT", convert.options.out, "A .toml map, a Moving AI .map, or a .png preview")->required();

  const auto [parser, options] =
      add_subcommand(map, chosen, "generate", "Write a fair random map",
                     "muster map generate --seed 7 --size 224 --players 4 my_map.toml", generate_map);
  parser.add_option("OUT", options.out, "A .toml map, a Moving AI .map, or a .png preview")->required();
  parser.add_option("--seed", options.seed, "The same options give the same map")
      ->transform(any_natural<std::uint64_t>())
      ->capture_default_str();
  parser.add_option("--size", options.size, "Tiles along each side; by default, what suits the players")
      ->transform(between(1, sim::max_map_side));
  parser.add_option("--players", options.players, "Starts")
      ->transform(between(2, sim::max_seats))
      ->capture_default_str();
  parser.add_option("--style", options.style, "By default the seed picks one")
      ->check(CLI::IsMember(std::vector<std::string>(sim::map_style_names.begin(), sim::map_style_names.end())));
}

void add_edit_command(CLI::App& program, Action& chosen) {
  const auto [parser, options] =
      add_subcommand(program, chosen, "edit", "Open the map editor", "muster edit my_map.toml", edit_map);
  CLI::Option* const map = parser.add_option(
      "MAP", options.map, "A map that ships, a Moving AI .map, or a .toml map, which need not exist yet");
  parser.add_option("--join", options.join, "Work on the map that is open to the LAN there")
      ->type_name("ADDRESS[:PORT]")
      ->excludes(map);
  parser.add_option("--name", options.name, "What the others see beside this player's cursor");
}

void add_path_command(CLI::App& program, Action& chosen) {
  auto [parser, options] =
      add_subcommand(program, chosen, "path", "Find the shortest path for each row of a Moving AI scenario",
                     "muster path arena.map arena.map.scen --json", find_paths);
  parser.add_option("MAP", options.map, "A shipped map, a TOML map or a Moving AI map")->required();
  parser.add_option("SCEN", options.scenario, "A Moving AI scenario")->required();
}

void add_settings_command(CLI::App& program, Action& chosen) {
  auto [parser, options] =
      add_subcommand(program, chosen, "settings", "Print the settings as the game reads them (exit 2 if a line is bad)",
                     "muster settings", print_settings);
  parser.add_option("FILE", options.file, "Instead of settings.toml in the data folder");
}

}  // namespace

ExitStatus run_command_line(std::span<const char* const> arguments, const Action& main_menu) {
  CLI::App program{"Muster, a real-time strategy game for a room full of computers. With no command, opens the menu.",
                   "muster"};
  program.fallthrough()->require_subcommand(0, 1);
  program.footer("Examples:\n  muster play --bots 3\n  muster host --help");
  program.set_version_flag("--version", "Muster " MUSTER_VERSION);
  GlobalOptions global;
  add_global_options(program, global);

  bool dialogs = false;
  program.add_flag("--dialogs", dialogs, "Also show errors in a window, for a launcher with no terminal");
  const auto report_failure = [&dialogs](ExitStatus status, const std::string& message) {
    fmt::print(stderr, "muster: {}\n", message);
    if (dialogs) show_failure_dialog(message);
    return status;
  };

  Action chosen = main_menu;
  add_match_commands(program, chosen);
  add_list_command(program, chosen);
  add_run_command(program, chosen);
  add_verify_command(program, chosen);
  add_desync_commands(program, chosen);
  add_soak_command(program, chosen);
  add_edit_command(program, chosen);
  add_map_commands(program, chosen);
  add_bench_commands(program, chosen);
  add_path_command(program, chosen);
  add_settings_command(program, chosen);

  try {
    program.parse(static_cast<int>(arguments.size()), arguments.data());
    if (global.data_dir.empty()) global.data_dir = default_data_dir();
    return chosen(global);
  } catch (const CLI::Success& request) {
    program.exit(request);
    return ExitStatus::success;
  } catch (const CLI::ParseError& error) {
    // CLI11 lists strays backward, and not at all when it also misses a subcommand.
    const std::vector<std::string> strays = program.remaining(true);
    const std::string cause =
        strays.empty() ? error.what() : fmt::format("'{}' is not a command or option here", strays.front());
    return report_failure(ExitStatus::bad_input, fmt::format("{}\nRun with --help for the usage.", cause));
  } catch (const CommandError& error) {
    return report_failure(error.status(), error.what());
  } catch (const std::exception& error) {
    return report_failure(ExitStatus::bad_input, error.what());
  }
}

}  // namespace muster::app
