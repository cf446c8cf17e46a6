#include "sim/bot/bot_players.hpp"

namespace muster::sim {

BotPlayers::BotPlayers(const Setup& setup, Tick delay) : in_transit_(delay) {
  for (const SeatSetup& seat : setup.seats) bots_.push_back(seat.bot ? make_bot(*seat.bot, setup.seed) : nullptr);
}

std::vector<SeatCommand> BotPlayers::commands_for(const World& world) {
  std::vector<SeatCommand>& issued = in_transit_.emplace_back();
  for (Seat seat = 0; seat < world.seat_count(); ++seat) {
    if (!bots_[seat]) continue;
    for (Command& command : bots_[seat]->think(PlayerView(world, seat))) issued.push_back({seat, std::move(command)});
  }
  std::vector<SeatCommand> due = std::move(in_transit_.front());
  in_transit_.pop_front();
  return due;
}

}  // namespace muster::sim
