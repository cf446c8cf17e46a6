#include "app/cli/run_command.hpp"

#include <algorithm>
#include <chrono>
#include <iterator>

#include "app/cli/json.hpp"
#include "app/cli/match_summary.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/record/checksum.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

/// A line of JSON for each living unit. A dump may have millions, so they are formatted rather than built.
std::string dump_lines(const sim::World& world, const std::vector<std::vector<sim::EntityId>>& armies) {
  std::vector<std::string> type_names;
  for (const sim::EntityType& type : world.rules().types) type_names.push_back(Json(type.name).dump());
  // Members by row; a unit that a trigger spawned is in no army.
  std::vector<std::optional<std::size_t>> army_of(world.rows());
  for (std::size_t army = 0; army < armies.size(); ++army) {
    for (const sim::EntityId id : armies[army]) {
      if (const sim::Row row = world.find(id); row != sim::no_row) army_of[row] = army;
    }
  }

  const sim::Entities& entities = world.entities;
  const auto in_tiles = [](sim::Fixed length) { return static_cast<double>(length.raw) / sim::Fixed::one; };
  std::string lines;
  for (sim::Row row = 0; row < world.rows(); ++row) {
    if (!army_of[row] && !world.has(row, sim::trait::unit)) continue;
    fmt::format_to(
        std::back_inserter(lines),
        R"({{"tick": {}, "id": {}, "army": {}, "seat": {}, "unit": {}, "x": {}, "y": {}, "health": {}, "idle": {}}})"
        "\n",
        world.tick(), entities.id[row].raw, army_of[row] ? std::to_string(*army_of[row]) : "null", world.seat_of(row),
        type_names[entities.type[row]], in_tiles(entities.position[row].x), in_tiles(entities.position[row].y),
        entities.health[row], entities.order[row] == sim::OrderKind::stop);
  }
  return lines;
}

}  // namespace

ExitStatus run_scenario(const RunOptions& options, const GlobalOptions& global) {
  sim::Scenario scenario = load_scenario(options.scenario);
  sim::Simulation simulation(scenario.setup);
  sim::ScenarioPlayer player(std::move(scenario));
  const sim::World& world = simulation.world();
  const std::unique_ptr<sim::Executor> executor = make_executor(options.threads);
  sim::Checksummer checksummer;
  Summary summary{.ticks = options.ticks, .checksum = checksummer.checksum(world, *executor)};
  Recorder recorder(options.recording, world, *summary.checksum);
  std::optional<GrowingFile> dump;
  if (options.dump) dump.emplace(*options.dump);

  std::chrono::duration<double, std::milli> worst_tick{0};
  for (Progress progress("Tick", options.ticks);; progress.show(world.tick())) {
    const bool last = world.tick() == options.ticks;
    if (dump && (last || (options.dump_every && world.tick() % *options.dump_every == 0))) {
      dump->append(dump_lines(world, player.armies()));
    }
    if (last) break;

    const std::vector<sim::SeatCommand> commands = player.commands(world);
    const auto began = std::chrono::steady_clock::now();
    simulation.step(commands, *executor);
    summary.checksum = checksummer.checksum(world, *executor);
    worst_tick = std::max<decltype(worst_tick)>(worst_tick, std::chrono::steady_clock::now() - began);
    summary.commands += commands.size();
    recorder.add(commands, world, *summary.checksum);
    recorder.confirm(world.tick());
  }
  finish_or_throw(recorder);

  summary.units = world.unit_count();
  summary.winner = world.winner();
  print_summary(summary, global.json, worst_tick.count());
  return ExitStatus::success;
}

}  // namespace muster::app
