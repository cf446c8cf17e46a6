#include "app/match/seating.hpp"

#include <fmt/core.h>

#include "app/files/content.hpp"
#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"

namespace muster::app {
namespace {

void check_counts(const SetupOptions& options) {
  const sim::i32 seats = options.players + options.bots;
  if (options.players < 0 || options.bots < 0 || seats < 1 || seats > sim::max_seats) {
    throw sim::DataError(fmt::format("a match has 1 to {} seats, not {} for players and {} for bots", sim::max_seats,
                                     options.players, options.bots));
  }
  if (options.bot_levels.size() > 1 && std::ssize(options.bot_levels) != options.bots) {
    throw sim::DataError(
        fmt::format("give one bot level, or one for each bot: {}, not {}", options.bots, options.bot_levels.size()));
  }
  if (!options.teams.empty() && std::ssize(options.teams) != seats) {
    throw sim::DataError(fmt::format("give one team for each seat: {}, not {}", seats, options.teams.size()));
  }
}

sim::SeatSetup make_seat(const SetupOptions& options, sim::Seat seat) {
  sim::SeatSetup made{.name = default_player_name(seat),
                      .team = options.teams.empty() ? seat : options.teams[seat],
                      .start = seat,
                      .colour = seat};
  if (seat >= options.players) {
    const auto& levels = options.bot_levels;
    made.name = fmt::format("Bot {}", seat);
    made.bot = levels.empty() ? sim::BotLevel::normal : levels[(seat - options.players) % levels.size()];
  }
  return made;
}

}  // namespace

std::string default_player_name(sim::Seat seat) { return fmt::format("Player {}", seat); }

sim::Setup make_setup(const SetupOptions& options) {
  check_counts(options);
  const auto seats = static_cast<sim::Seat>(options.players + options.bots);
  sim::Setup setup{.rules = options.rules.empty() ? load_rules() : load_rules(options.rules),
                   .map = options.map.empty() ? default_map(seats) : load_map(options.map),
                   .seed = options.seed,
                   .mode = options.army ? sim::Mode::battle : sim::Mode::skirmish,
                   .army_size = options.army.value_or(0),
                   .unit_cap = options.unit_cap};
  for (sim::Seat seat = 0; seat < seats; ++seat) setup.seats.push_back(make_seat(options, seat));
  sim::validate(setup);
  return setup;
}

Seating::Seating(const sim::Setup& setup, std::size_t peers) {
  for (const sim::SeatSetup& seat : setup.seats) {
    const auto carrier = static_cast<net::PeerId>(seat.bot ? 0 : player_seats_.size());
    if (!seat.bot) player_seats_.push_back(static_cast<sim::Seat>(carriers_.size()));
    carriers_.push_back(carrier);
  }
  if (player_seats_.size() > peers) {
    throw sim::DataError(fmt::format("the setup is for {} players, not {}", player_seats_.size(), peers));
  }
}

std::optional<sim::Seat> Seating::seat_of(net::PeerId peer) const {
  return peer < player_seats_.size() ? std::optional(player_seats_[peer]) : std::nullopt;
}

std::vector<sim::SeatCommand> Seating::commands_in(std::span<const net::Message> messages) const {
  std::vector<sim::SeatCommand> commands;
  for (const net::Message& message : messages) {
    try {
      for (sim::SeatCommand& command : sim::unpack_commands(message.bytes)) {
        if (carries(message.author, command.seat)) commands.push_back(std::move(command));
      }
    } catch (const sim::DataError&) {
      continue;
    }
  }
  return commands;
}

}  // namespace muster::app
