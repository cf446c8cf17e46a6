#pragma once

#include "app/match/frame_exchange.hpp"
#include "sim/bot/bot_players.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"

namespace muster::app {

/// A match that steps only when told to, on the caller's thread, so that a window shows the same frames on any
/// computer.
class StagedMatch final : public Match {
 public:
  /// The seats of `scenario` follow its orders, or their bots. The window sees what `seat` does.
  StagedMatch(const sim::Scenario& scenario, std::optional<sim::Seat> seat);

  /// Runs ticks that the window will not see.
  void skip(sim::Tick ticks);
  void step();
  const sim::World& world() const { return simulation_.world(); }

  /// Always halfway to the next.
  Frame frame() override;
  void take_events(std::vector<sim::Event>& events) override { exchange_.take_events(events); }
  Status status() override { return {.stage = Stage::running, .local_seat = seat_}; }
  Diagnostics diagnostics() override { return exchange_.diagnostics(); }
  void issue(std::vector<sim::Command> commands) override;
  void leave() override {}
  Summary finish() override { return {}; }

 private:
  void run_tick();

  std::optional<sim::Seat> seat_;
  sim::Simulation simulation_;
  sim::ScenarioPlayer script_;
  sim::BotPlayers bots_;
  std::vector<sim::SeatCommand> issued_;
  FrameExchange exchange_;
};

/// A game on a shipped map between hard bots: a battle if `army_size` is not 0.
sim::Scenario bot_game(std::string_view map, sim::Seat seats, sim::i32 army_size = 0);

}  // namespace muster::app
