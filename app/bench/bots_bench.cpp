#include "app/bench/bots_bench.hpp"

#include "app/bench/clocks.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"
#include "sim/bot/bot_players.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

constexpr double ticks_per_minute = 60 * sim::ticks_per_second;
constexpr sim::Tick longest_bot_game = 30 * 60 * sim::ticks_per_second;
constexpr std::array level_names{"easy", "normal", "hard"};

struct BotGame {
  /// 0 or 1, as in the pairing.
  std::optional<sim::Team> winner;
  bool ended = false;
  sim::Tick ticks = 0;
  int most_units = 0;
};

BotGame play_bot_game(sim::Setup setup) {
  sim::BotPlayers bots(setup);
  sim::Simulation simulation(std::make_shared<const sim::Setup>(std::move(setup)));
  const sim::World& world = simulation.world();
  sim::SerialExecutor executor;
  int most_units = 0;
  while (!world.over() && world.tick() < longest_bot_game) {
    simulation.step(bots.commands_for(world), executor);
    most_units = std::max(most_units, world.unit_count());
  }
  return {world.winner(), world.over(), world.tick(), most_units};
}

/// In an odd game the two swap seats and starts.
std::vector<sim::SeatSetup> bot_seats(std::span<const sim::BotLevel> pairing, std::uint32_t game) {
  std::vector<sim::SeatSetup> seats;
  for (sim::Seat seat = 0; seat < 2; ++seat) {
    const auto team = static_cast<sim::Team>((seat + game) % 2);
    seats.push_back({.name = level_names[static_cast<sim::u8>(pairing[team])],
                     .team = team,
                     .start = seat,
                     .colour = seat,
                     .bot = pairing[team]});
  }
  return seats;
}

std::vector<std::shared_ptr<const sim::Map>> bot_maps(const std::vector<std::string>& names) {
  std::vector<std::shared_ptr<const sim::Map>> maps;
  std::ranges::transform(names, std::back_inserter(maps), [](const std::string& name) { return load_map(name); });
  if (maps.empty()) std::ranges::transform(shipped_maps(), std::back_inserter(maps), &ShippedMap::map);
  return maps;
}

/// Prints a row of the table, and returns the same as JSON.
Json report_pairing(std::span<const sim::BotLevel> pairing, std::vector<BotGame> games, double cpu_seconds) {
  std::ranges::sort(games, {}, &BotGame::ticks);
  const auto wins = [&](sim::Team team) { return std::ranges::count(games, std::optional{team}, &BotGame::winner); };
  const auto ended = std::ranges::count(games, true, &BotGame::ended);
  const auto minutes = [&](std::size_t game) { return games[game].ticks / ticks_per_minute; };
  const int most_units = std::ranges::max(games, {}, &BotGame::most_units).most_units;
  double game_seconds = 0;
  for (const BotGame& game : games) game_seconds += static_cast<double>(game.ticks) / sim::ticks_per_second;
  const std::array names{level_names[static_cast<sim::u8>(pairing[0])], level_names[static_cast<sim::u8>(pairing[1])]};

  fmt::print("| {} against {} | {} | {} to {} | {} | {:.1f}, {:.1f}, {:.1f} | {} | {:.0f} |\n", names[0], names[1],
             games.size(), wins(0), wins(1), ended, minutes(0), minutes(games.size() / 2), minutes(games.size() - 1),
             most_units, game_seconds / cpu_seconds);
  return {{"levels", names},
          {"games", games.size()},
          {"wins", {wins(0), wins(1)}},
          {"ended", ended},
          {"median_minutes", minutes(games.size() / 2)},
          {"most_units", most_units},
          {"times_real_speed", game_seconds / cpu_seconds}};
}

}  // namespace

ExitStatus bench_bots(const BotsOptions& options, const GlobalOptions& global) {
  if (options.levels.size() % 2 != 0) {
    throw CommandError(ExitStatus::bad_input, "--bot-level takes pairs of levels, such as hard,easy");
  }
  const auto rules = load_rules(options.rules);
  const auto maps = bot_maps(options.maps);
  fmt::print(
      "| Bots | Games | Wins | Ended within 30 minutes | Minutes: least, median, most | Most units | Times real speed "
      "|\n|---|---|---|---|---|---|---|\n");
  Json pairings = Json::array();
  for (std::size_t first = 0; first < options.levels.size(); first += 2) {
    const auto pairing = std::span(options.levels).subspan(first, 2);
    const double began_ms = cpu_ms();
    std::vector<BotGame> games;
    for (Progress progress("Playing", options.games); games.size() < options.games; progress.show(games.size())) {
      const auto game = static_cast<std::uint32_t>(games.size());
      // With the sides swapped, two bots of one level would play the same game again.
      const std::uint32_t round = pairing[0] == pairing[1] ? game : game / 2;
      games.push_back(play_bot_game({.rules = rules,
                                     .map = maps[round % maps.size()],
                                     .seed = options.first_seed + round,
                                     .seats = bot_seats(pairing, game)}));
    }
    pairings.push_back(report_pairing(pairing, games, (cpu_ms() - began_ms) / 1000));
  }
  if (global.json) print_json({{"pairings", pairings}});
  return ExitStatus::success;
}

}  // namespace muster::app
