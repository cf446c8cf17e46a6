#include "app/match/bots.hpp"

namespace muster::app {

std::vector<sim::SeatCommand> Bots::think(const sim::World& world, SeatSet seats) {
  std::vector<sim::SeatCommand> commands;
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    if (!seats[seat]) continue;
    const sim::PlayerView view(world, seat);
    if (view.is_defeated(seat)) continue;
    if (!bots_[seat]) {
      const sim::BotLevel level = world.setup->seats[seat].bot.value_or(sim::BotLevel::normal);
      bots_[seat] = sim::make_bot(level, world.setup->seed * sim::max_seats + seat);
    }
    for (sim::Command& command : bots_[seat]->think(view)) commands.push_back({seat, std::move(command)});
  }
  return commands;
}

void Bots::keep_only(SeatSet seats) {
  for (std::size_t seat = 0; seat < bots_.size(); ++seat) {
    if (!seats[seat]) bots_[seat].reset();
  }
}

}  // namespace muster::app
