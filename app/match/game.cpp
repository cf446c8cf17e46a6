#include "app/match/game.hpp"

#include "app/match/thread_executor.hpp"
#include "net/protocol/types.hpp"

namespace muster::app {

Game::Game(std::shared_ptr<const sim::Setup> setup, std::span<const sim::Seat> bot_seats, const PeerOptions& options)
    : executor_(make_executor(options.threads)),
      simulation_(std::move(setup)),
      corrupt_at_(options.corrupt_at),
      tallies_{close_tick(0)},
      recorder_({options.record.empty() ? std::nullopt : std::optional(options.record),
                 options.checksums.empty() ? std::nullopt : std::optional(options.checksums), options.data_dir},
                world(), checksum()) {
  for (const sim::Seat seat : bot_seats) {
    const sim::BotLevel level = world().setup->seats[seat].bot.value_or(sim::BotLevel::normal);
    bots_.push_back({seat, sim::make_bot(level, world().setup->seed * sim::max_seats + seat)});
  }
}

void Game::step(std::span<const sim::SeatCommand> commands) {
  timer_.begin_tick();
  simulation_.step(commands, *executor_, &timer_);
  tallies_.push_back(close_tick(tallies_.back().commands + commands.size()));
  if (tallies_.size() > std::size_t{2} * net::max_lead) tallies_.pop_front();
  timer_.phase_ended("checksum");
  recorder_.add(commands, world(), checksum());
  if (tallies_.size() > net::max_lead) recorder_.confirm(tallies_.front().tick);
  timer_.phase_ended("replay");
}

std::vector<sim::SeatCommand> Game::think() {
  std::vector<sim::SeatCommand> commands;
  for (const auto& [seat, bot] : bots_) {
    const sim::PlayerView view(world(), seat);
    if (view.is_defeated(seat)) continue;
    for (sim::Command& command : bot->think(view)) commands.push_back({seat, std::move(command)});
  }
  if (world().tick() > 0) timer_.phase_ended("bots");
  return commands;
}

void Game::end_at(sim::Tick tick) {
  while (tallies_.size() > 1 && tallies_.back().tick > tick) tallies_.pop_back();
  recorder_.confirm(tick);
  recorder_.finish();
}

void Game::summarise(Summary& summary) const {
  const Tally& last = tallies_.back();
  summary.ticks = last.tick;
  summary.checksum = last.checksum;
  summary.commands = last.commands;
  summary.units = last.units;
  summary.winner = last.winner;
  summary.corrupted = corrupted_;
  summary.replay = recorder_.replay_path();
  summary.recording_failure = recorder_.failure();
}

Game::Tally Game::close_tick(sim::u64 commands) {
  const sim::Tick tick = world().tick();
  if (corrupt_at_ == tick) {
    if (const sim::EntityId entity = simulation_.corrupt_health()) corrupted_ = {tick, entity};
  }
  return {tick, checksummer_.checksum(world(), *executor_), commands, world().unit_count(), world().winner()};
}

}  // namespace muster::app
