#include "app/bench/staged_match.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/files/content.hpp"

namespace muster::app {
namespace {

/// So long that no frame lasts a noticeable part of it.
constexpr std::chrono::hours staged_tick{1000};

}  // namespace

StagedMatch::StagedMatch(const sim::Scenario& scenario, std::optional<sim::Seat> seat)
    : seat_(seat), simulation_(scenario.setup), script_(scenario), bots_(*scenario.setup) {
  exchange_.publish_frame(world(), staged_tick);
}

void StagedMatch::skip(sim::Tick ticks) {
  for (sim::Tick tick = 0; tick < ticks; ++tick) run_tick();
  exchange_.publish_frame(world(), staged_tick);
}

void StagedMatch::step() {
  skip(1);
  exchange_.publish_tick({world().tick()}, simulation_.events(), {});
}

Frame StagedMatch::frame() {
  Frame latest = exchange_.frame();
  latest.made_at -= staged_tick / 2;
  return latest;
}

void StagedMatch::issue(std::vector<sim::Command> commands) {
  if (!seat_) return;
  for (sim::Command& command : commands) issued_.push_back({*seat_, std::move(command)});
}

void StagedMatch::run_tick() {
  std::vector<sim::SeatCommand> commands = std::exchange(issued_, {});
  std::ranges::move(script_.commands(world()), std::back_inserter(commands));
  std::ranges::move(bots_.commands_for(world()), std::back_inserter(commands));
  sim::SerialExecutor executor;
  simulation_.step(commands, executor);
}

sim::Scenario bot_game(std::string_view map, sim::Seat seats, sim::i32 army_size) {
  sim::Setup setup{.rules = load_rules(),
                   .map = load_map(map),
                   .mode = army_size > 0 ? sim::Mode::battle : sim::Mode::skirmish,
                   .army_size = army_size};
  for (sim::Seat seat = 0; seat < seats; ++seat) {
    setup.seats.push_back({.name = fmt::format("Bot {}", seat + 1),
                           .team = seat,
                           .start = seat,
                           .colour = seat,
                           .bot = sim::BotLevel::hard});
  }
  return {std::make_shared<const sim::Setup>(std::move(setup))};
}

}  // namespace muster::app
