#include "app/match/bots.hpp"

namespace muster::app {

std::vector<sim::SeatCommand> Bots::think(const sim::World& world, SeatSet seats, SeatSet minded) {
  constexpr sim::u32 minders_patience = 5 * sim::ticks_per_second;
  std::vector<sim::SeatCommand> commands;
  for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
    ticks_minded_[seat] = minded[seat] ? ticks_minded_[seat] + 1 : 0;
    if (!seats[seat] || (minded[seat] && ticks_minded_[seat] <= minders_patience)) continue;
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
