#include "app/match/opening.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "app/files/content.hpp"
#include "app/files/saves.hpp"
#include "sim/data/error.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::app {
namespace {

void check_bot_levels(const SetupOptions& options, sim::i32 bots) {
  if (options.bot_levels.size() > 1 && std::ssize(options.bot_levels) != bots) {
    throw sim::DataError(
        fmt::format("give one bot level, or one for each bot: {}, not {}", bots, options.bot_levels.size()));
  }
}

void check_counts(const SetupOptions& options) {
  const sim::i32 seats = options.players + options.bots;
  if (options.players < 0 || options.bots < 0 || seats < 1 || seats > sim::max_seats) {
    throw sim::DataError(fmt::format("a match has 1 to {} seats, not {} for players and {} for bots", sim::max_seats,
                                     options.players, options.bots));
  }
  check_bot_levels(options, options.bots);
  if (!options.teams.empty() && std::ssize(options.teams) != seats) {
    throw sim::DataError(fmt::format("give one team for each seat: {}, not {}", seats, options.teams.size()));
  }
}

sim::BotLevel level_of_bot(const SetupOptions& options, std::size_t bot, sim::BotLevel usual) {
  return options.bot_levels.empty() ? usual : options.bot_levels[bot % options.bot_levels.size()];
}

Opening new_match(const SetupOptions& options) {
  check_counts(options);
  const auto seats = static_cast<sim::Seat>(options.players + options.bots);
  sim::Setup plan{.rules = options.rules.empty() ? load_rules() : load_rules(options.rules),
                  .map = options.map.empty() ? default_map(seats) : load_map(options.map),
                  .seed = options.seed,
                  .mode = options.army ? sim::Mode::battle : sim::Mode::skirmish,
                  .army_size = options.army.value_or(0),
                  .unit_cap = options.unit_cap,
                  .cheats = options.cheats};
  for (sim::Seat seat = 0; seat < seats; ++seat) {
    const bool bot = seat >= options.players;
    plan.seats.push_back(
        {default_seat_name(seat, bot), options.teams.empty() ? seat : options.teams[seat], seat, seat});
    if (bot) plan.seats[seat].bot = level_of_bot(options, seat - options.players, sim::BotLevel::normal);
  }
  sim::validate(plan);
  return {std::move(plan)};
}

/// The seats that are not beaten: the founder's, those of the other players, and then those of the bots.
std::vector<sim::Seat> seats_for_people(const SavedMatch& saved, std::optional<sim::Seat> founder) {
  std::vector<sim::Seat> seats;
  for (std::size_t seat = 0; seat < saved.setup->seats.size(); ++seat) {
    if (saved.state.seats.defeated[seat] == 0) seats.push_back(static_cast<sim::Seat>(seat));
  }
  std::ranges::stable_sort(
      seats, {}, [&](sim::Seat seat) { return std::pair(seat != founder, saved.setup->seats[seat].bot.has_value()); });
  return seats;
}

Opening saved_match(const SetupOptions& options) {
  const SavedMatch saved = load_match(options.load, options.at);
  if (saved.approximate) {
    fmt::print(stderr,
               "muster: {}: it is from another simulation version, so a tick between keyframes is approximate\n",
               options.load);
  }
  Opening opening{*saved.setup, SavedMoment{saved.state.globals.tick[0], sim::save_snapshot(saved.state)}};
  std::vector<sim::SeatSetup>& seats = opening.plan.seats;

  std::vector<sim::Seat> open = seats_for_people(saved, options.seat ? options.seat : saved.seat);
  if (options.seat && !std::ranges::contains(open, *options.seat)) {
    throw sim::DataError(fmt::format("{}: it has no seat {} in play", options.load, *options.seat));
  }
  if (options.players > std::ssize(open) && !options.every_player) {
    throw sim::DataError(
        fmt::format("{}: it has {} seats in play, too few for {} players", options.load, open.size(), options.players));
  }
  auto end = open.begin() + std::min<std::ptrdiff_t>(options.players, std::ssize(open));
  while (options.every_player && end != open.end() && !seats[*end].bot) ++end;
  open.erase(end, open.end());
  if (!open.empty()) opening.seat = open.front();

  check_bot_levels(options, static_cast<sim::i32>(seats.size() - open.size()));
  for (std::size_t seat = 0, bot = 0; seat < seats.size(); ++seat) {
    const sim::BotLevel usual = std::exchange(seats[seat].bot, std::nullopt).value_or(sim::BotLevel::normal);
    if (!std::ranges::contains(open, seat)) seats[seat].bot = level_of_bot(options, bot++, usual);
  }
  return opening;
}

}  // namespace

Opening make_opening(const SetupOptions& options) {
  return options.load.empty() ? new_match(options) : saved_match(options);
}

std::string default_seat_name(sim::Seat seat, bool bot) { return fmt::format("{} {}", bot ? "Bot" : "Player", seat); }

}  // namespace muster::app
