#include "app/cli/match_commands.hpp"

#include <fmt/core.h>

#include <limits>

#include "app/cli/run_match.hpp"
#include "app/cli/subcommand.hpp"
#include "app/cli/watch_command.hpp"

namespace muster::app {
namespace {

CLI::Validator speed_or_max() {
  const auto check = [](std::string& text) {
    const std::string fault = text == "max" ? "" : between(0.1, 1000.0)(text);
    return fault.empty() ? fault : fault + ", or max";
  };
  return {check, ""};
}

void add_speed_option(CLI::App& parser, double& speed, const std::string& help) {
  const auto set_speed = [&speed](const std::string& text) {
    speed = text == "max" ? std::numeric_limits<double>::infinity() : std::stod(text);
  };
  parser.add_option_function<std::string>("--speed", set_speed, help)
      ->check(speed_or_max())
      ->type_name("X|max")
      ->default_str("1");
}

CLI::Option* add_seat_option(CLI::App& parser, std::optional<sim::Seat>& seat, const std::string& help) {
  const auto set_seat = [&seat](int number) { seat = static_cast<sim::Seat>(number); };
  return parser.add_option_function<int>("--seat", set_seat, help)->transform(between(0, sim::max_seats - 1));
}

void settle_loading(const CLI::App& parser, SetupOptions& setup) {
  if (setup.load.empty()) return;
  for (const char* option : {"--map", "--rules", "--seed", "--army", "--teams", "--unit-cap", "--cheats"}) {
    if (parser.count(option) > 0) fmt::print(stderr, "muster: {} has no effect with --load\n", option);
  }
}

void add_testing_options(CLI::App& parser, PeerOptions& peer, MatchExtras& extras) {
  parser.option_defaults()->group("For testing");
  const auto set_latency = [&peer](int latency_ms) { peer.simulated_latency = std::chrono::milliseconds(latency_ms); };
  parser.add_option_function<int>("--simulate-latency", set_latency, "Delay every packet that this peer sends")
      ->transform(between(0, 5000))
      ->type_name("MS");
  parser.add_option("--simulate-loss", peer.simulated_loss_percent, "Lose this share of the packets that it sends")
      ->transform(between(0.0, 100.0))
      ->type_name("PERCENT");
  parser.add_option("--simulate-orders", extras.simulated_orders, "In a battle, give so many random orders a second")
      ->transform(between(0, 30))
      ->type_name("N")
      ->needs("--headless");
  parser.add_option("--corrupt-at", peer.corrupt_at, "Change one unit's health at this tick, on this peer only")
      ->transform(any_natural<sim::Tick>())
      ->type_name("TICK");
}

void add_peer_options(CLI::App& parser, PeerOptions& peer, MatchExtras& extras) {
  parser.option_defaults()->group("This peer");
  parser.add_option("--name", peer.name, "What the other players see");
  parser.add_option("--password", peer.password, "What the room asks of those who join it");
  parser.add_flag("--headless", peer.headless, "Open no window");
  parser.add_flag("--autoplay", peer.autoplay, "Let a bot play this seat");
  parser.add_option("--ticks", peer.ticks, "Exit after this tick, or at victory if that comes first")
      ->transform(any_natural<sim::Tick>());
  add_speed_option(parser, peer.speed, "Game seconds to a real one; the slowest peer sets it");
  const auto set_prediction = [&peer](const std::string& word) { peer.prediction = word == "on"; };
  parser.add_option_function<std::string>("--prediction", set_prediction, "Show orders before the others confirm them")
      ->check(CLI::IsMember({"on", "off"}).description(""))
      ->type_name("on|off")
      ->default_str("on");
  add_threads_option(parser, peer.threads);
  parser.add_option("--record", peer.record, "Write the replay here, not in the data folder")->type_name("FILE");
  parser.add_option("--checksums", peer.checksums, "Write each tick's checksum here")->type_name("FILE");
  parser.add_option("--screenshot", extras.screenshot, "Save the last frame as a PNG")->type_name("FILE");
  add_testing_options(parser, peer, extras);
}

template <class Kind>
struct MatchArguments {
  Kind role;
  PeerOptions peer;
  MatchExtras extras;
};

template <class Kind>
ExitStatus run_as(const MatchArguments<Kind>& arguments, const GlobalOptions& global) {
  return run_match(arguments.role, arguments.peer, arguments.extras, global);
}

void add_play(CLI::App& program, Action& chosen) {
  const auto play = add_subcommand(program, chosen, "play", "Play against bots; with --headless, bots take every seat",
                                   "muster play --bots 3 --bot-level hard --teams 0,0,1,1", run_as<Solo>);
  SetupOptions& setup = play.options.role.setup;
  add_setup_options(play.parser, setup);
  play.parser.add_option("--port", "Ignored, since a solo match opens no socket");
  play.parser.add_option("--drop-after", "Ignored likewise");
  add_peer_options(play.parser, play.options.peer, play.options.extras);
  play.parser.parse_complete_callback([&setup, &parser = play.parser] {
    if (setup.players > 1) throw CLI::ValidationError("a solo match has one player; use `muster host` for more");
    settle_loading(parser, setup);
    if (parser.count("--headless") == 0) return;
    setup.players = 0;
    if (parser.count("--bots") == 0) setup.bots = 2;
  });
}

void add_founder_options(const Subcommand<MatchArguments<Host>>& host) {
  Host& role = host.options.role;
  add_setup_options(host.parser, role.setup);
  host.parser.add_option("--port", role.port, "The UDP port; without it, 47100 or the next free one")
      ->transform(any_natural<sim::u16>());
  const auto set_drop_after = [&role](double seconds) {
    role.drop_after = round<std::chrono::milliseconds>(std::chrono::duration<double>(seconds));
  };
  host.parser.add_option_function<double>("--drop-after", set_drop_after, "Give up on a peer silent for this long")
      ->transform(between(0.5, 86'400.0))
      ->type_name("SECONDS")
      ->default_str("10");
  add_peer_options(host.parser, host.options.peer, host.options.extras);
  host.parser.parse_complete_callback([&setup = role.setup, &parser = host.parser] {
    settle_loading(parser, setup);
    setup.every_player = parser.count("--players") == 0;
  });
}

void add_host(CLI::App& program, Action& chosen) {
  add_founder_options(add_subcommand(program, chosen, "host", "Open a lobby and take seat 0",
                                     "muster host --players 2 --army 2000", run_as<Host>));
}

void add_serve(CLI::App& program, Action& chosen) {
  const auto serve =
      add_subcommand(program, chosen, "serve", "Keep a lobby open with no window and no seat; relay and record",
                     "muster serve --players 4 --teams 0,0,1,1 --password secret", run_as<Host>);
  serve.options.role.serve = true;
  add_founder_options(serve);
}

void add_join(CLI::App& program, Action& chosen) {
  const auto join =
      add_subcommand(program, chosen, "join", "Join a lobby or a match, or go back to one; keeps trying for 10 s",
                     "muster join 192.168.1.20 --name Ann", run_as<Join>);
  join.parser
      .add_option("address", join.options.role.address,
                  "Any peer's name, IPv4 or IPv6 address; without it, the match on the LAN")
      ->type_name("ADDRESS[:PORT]");
  join.parser.add_flag("--observe", join.options.role.observe, "Only watch");
  add_peer_options(join.parser, join.options.peer, join.options.extras);
}

void add_watch(CLI::App& program, Action& chosen) {
  const auto [parser, options] = add_subcommand(program, chosen, "watch", "Open a replay in the viewer",
                                                "muster watch match.replay --at 9000 --seat 1", watch_replay);
  WatchOptions& watch = options.watch;
  parser.add_option("REPLAY", watch.replay, "A replay, a save or a desync report")->required();
  parser.add_option("--at", watch.at, "Begin at this tick")->transform(any_natural<sim::Tick>())->type_name("TICK");
  parser.add_option("--ticks", watch.ticks, "Exit after this tick, or the replay's last")
      ->transform(any_natural<sim::Tick>());
  add_seat_option(parser, watch.seat, "Show that seat's fog");
  add_speed_option(parser, watch.speed, "Game seconds to a real one");
  parser.add_flag("--paused", watch.paused, "Wait at the first frame");
  add_threads_option(parser, watch.threads);
  parser.add_flag("--headless", options.headless, "Open no window, and play at the greatest speed");
  parser.add_option("--screenshot", options.screenshot, "Save the last frame as a PNG")->type_name("FILE");
}

}  // namespace

void add_setup_options(CLI::App& parser, SetupOptions& setup) {
  parser.option_defaults()->group("Setup");
  parser.add_option("--map", setup.map, "A map that ships, a .toml map or a Moving AI .map file")->type_name("MAP");
  parser.add_option("--players", setup.players, "Seats for players, this one included")
      ->transform(between(1, sim::max_seats))
      ->capture_default_str();
  parser.add_option("--bots", setup.bots, "Further seats, for bots")
      ->transform(between(0, sim::max_seats))
      ->capture_default_str();
  add_bot_level_option(parser, setup.bot_levels, "One for all bots, or a list of one each");
  const auto set_teams = [&setup](const std::vector<int>& teams) {
    for (const int team : teams) setup.teams.push_back(static_cast<sim::Team>(team));
  };
  parser.add_option_function<std::vector<int>>("--teams", set_teams, "Each seat's team, such as 0,0,1,1")
      ->delimiter(',')
      ->transform(between(0, sim::max_seats - 1));
  parser.add_option("--seed", setup.seed, "Decides all that is random")
      ->transform(any_natural<sim::u64>())
      ->capture_default_str();
  parser.add_option("--army", setup.army, "A battle: each seat starts with this many combat units and no base")
      ->transform(between(1, sim::max_entities));
  parser.add_option("--unit-cap", setup.unit_cap, "Units that a seat may have before its factories wait")
      ->transform(between(1, sim::max_entities))
      ->capture_default_str();
  parser.add_option("--rules", setup.rules, "Rules to play by instead of the standard ones")->type_name("FILE");
  parser.add_flag("--cheats", setup.cheats, "Allow the console's cheats");
  CLI::Option* const load =
      parser.add_option("--load", setup.load, "Go on from a save or a replay, with its map, rules and seats")
          ->type_name("FILE");
  parser.add_option("--at", setup.at, "The tick of that file to go on from; without it, the last")
      ->transform(any_natural<sim::Tick>())
      ->type_name("TICK")
      ->needs(load);
  add_seat_option(parser, setup.seat, "The seat to take in that file; without it, that of whoever made it")
      ->needs(load);
}

void add_match_commands(CLI::App& program, Action& chosen) {
  add_play(program, chosen);
  add_host(program, chosen);
  add_join(program, chosen);
  add_serve(program, chosen);
  add_watch(program, chosen);
}

}  // namespace muster::app
