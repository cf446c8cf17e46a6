#pragma once

#include <deque>

#include "app/files/recorder.hpp"
#include "app/match/phase_timer.hpp"
#include "sim/bot/bot.hpp"
#include "sim/record/checksum.hpp"

namespace muster::app {

/// One peer's copy of a match: the simulation, its recording, and the bots that this peer runs.
class Game {
 public:
  /// Makes tick 0. Throws `sim::DataError`.
  Game(std::shared_ptr<const sim::Setup> setup, std::span<const sim::Seat> bot_seats, const PeerOptions& options);

  void step(std::span<const sim::SeatCommand> commands);
  /// What the bots make of the current tick. Call it once for each.
  std::vector<sim::SeatCommand> think();

  const sim::World& world() const { return simulation_.world(); }
  sim::u64 checksum() const { return tallies_.back().checksum; }
  /// Of the last tick.
  std::span<const sim::Event> events() const { return simulation_.events(); }
  std::span<const PhaseTime> phases() const { return timer_.phases(); }

  /// Writes out what the recording still holds.
  void flush() {
    recorder_.confirm(world().tick());
    recorder_.finish();
  }
  /// Disowns the few ticks that ran before `tick` was known to be a mismatch.
  void end_at(sim::Tick tick);
  /// Fills in what the game knows.
  void summarise(Summary& summary) const;

 private:
  struct SeatBot {
    sim::Seat seat = 0;
    std::unique_ptr<sim::Bot> bot;
  };

  /// The summary's figures at one tick.
  struct Tally {
    sim::Tick tick = 0;
    sim::u64 checksum = 0;
    sim::u64 commands = 0;
    sim::i32 units = 0;
    std::optional<sim::Team> winner;
  };

  Tally close_tick(sim::u64 commands);

  std::unique_ptr<sim::Executor> executor_;
  sim::Simulation simulation_;
  sim::Checksummer checksummer_;
  std::optional<sim::Tick> corrupt_at_;
  std::optional<Corruption> corrupted_;
  /// Of the last ticks, as far back as a mismatch can lie.
  std::deque<Tally> tallies_;

  Recorder recorder_;
  std::vector<SeatBot> bots_;
  PhaseTimer timer_;
};

}  // namespace muster::app
