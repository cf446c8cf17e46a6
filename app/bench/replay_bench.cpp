#include "app/bench/replay_bench.hpp"

#include <algorithm>

#include "app/bench/clocks.hpp"
#include "app/bench/workloads.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/recorder.hpp"
#include "app/files/saves.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/playback.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {
namespace {

/// A battle with a seat at every start. The fallen are replaced, and every squad is sent to attack somewhere else three
/// times a minute.
class EndlessWar {
 public:
  explicit EndlessWar(const sim::Setup& setup)
      : places_(*setup.map, 1), writers_(setup.seats.size(), sim::CommandWriter(sim::CommandWriter::Author::person)) {}

  std::vector<sim::SeatCommand> commands(const sim::World& world) {
    constexpr sim::Tick front_lasts = 60 * sim::ticks_per_second;
    if (world.tick() % front_lasts == 0) std::ranges::generate(fronts_, [this] { return places_.next(); });
    std::vector<sim::SeatCommand> commands;
    for (sim::Seat seat = 0; seat < world.seat_count(); ++seat) {
      if (world.tick() % sim::ticks_per_second == seat) reinforce(world, seat);
      if (world.tick() % ticks_between_orders == seat) send_squad(world, seat);
      for (sim::Command& command : writers_[seat].take()) commands.push_back({seat, std::move(command)});
    }
    return commands;
  }

 private:
  static constexpr sim::u32 squads = 10;
  static constexpr sim::Tick ticks_between_orders = 2 * sim::ticks_per_second;

  void reinforce(const sim::World& world, sim::Seat seat) {
    const sim::i32 missing = std::min(world.setup->army_size - world.seats.units[seat], sim::max_spawn_count);
    const std::vector<sim::TypeCount>& army = world.rules().battle_army;
    if (missing <= 0) return;
    writers_[seat].add(sim::Cheat{sim::CheatKind::spawn, seat, army[draw(army.size())].type, missing,
                                  sim::middle_of(world.map().starts[seat])});
  }

  void send_squad(const sim::World& world, sim::Seat seat) {
    const sim::u32 squad = world.tick() / ticks_between_orders % squads;
    std::vector<sim::EntityId> members;
    world.for_each_of(seat, sim::trait::unit, [&](sim::Row row) {
      if (world.entities.id[row].slot() % squads == squad) members.push_back(world.entities.id[row]);
    });
    writers_[seat].add(
        members, world.tick(),
        sim::Order{.kind = sim::OrderKind::attack_move, .to = sim::middle_of(fronts_[draw(fronts_.size())])});
  }

  sim::u32 draw(std::size_t choices) { return random_.below(static_cast<sim::u32>(choices)); }

  PlacePicker places_;
  sim::Random random_{1};
  std::array<sim::Tile, 4> fronts_;
  std::vector<sim::CommandWriter> writers_;
};

std::shared_ptr<const sim::Setup> war_setup(const ReplayBenchOptions& options) {
  sim::Setup setup{.rules = load_rules(), .map = load_map(options.map), .mode = sim::Mode::battle, .cheats = true};
  while (setup.seats.size() < setup.map->starts.size()) {
    const auto seat = static_cast<sim::Seat>(setup.seats.size());
    setup.seats.push_back({.name = fmt::format("Army {}", seat + 1), .team = seat, .start = seat, .colour = seat});
  }
  setup.army_size = std::max(1, options.units / std::max<sim::i32>(1, static_cast<sim::i32>(setup.seats.size())));
  setup.unit_cap = sim::max_entities;
  return std::make_shared<const sim::Setup>(std::move(setup));
}

Json record_war(const ReplayBenchOptions& options, const std::filesystem::path& file) {
  sim::Simulation simulation(war_setup(options));
  const sim::World& world = simulation.world();
  EndlessWar war(*world.setup);
  sim::SerialExecutor executor;
  sim::Checksummer checksummer;
  Recorder recorder({.replay = file}, world, checksummer.checksum(world, executor));
  const sim::Tick ticks = options.minutes * 60 * sim::ticks_per_second;
  double units = 0;
  double moving = 0;
  double worst_delay = 0;
  std::size_t command_count = 0;
  for (Progress progress("Recording", ticks); world.tick() < ticks; progress.show(world.tick())) {
    const std::vector<sim::SeatCommand> commands = war.commands(world);
    simulation.step(commands, executor);
    const sim::u64 checksum = checksummer.checksum(world, executor);
    const double cpu_began = cpu_ms();
    const double wall_began = wall_ms();
    recorder.add(commands, world, checksum);
    recorder.confirm(world.tick());
    // CPU time leaves out what other programs took, and the wall's leaves out the recorder's own thread.
    worst_delay = std::max(worst_delay, std::min(cpu_ms() - cpu_began, wall_ms() - wall_began));
    command_count += commands.size();
    units += world.unit_count();
    moving += static_cast<double>(world.rows() - std::ranges::count(world.entities.moved, sim::Step{}));
  }
  finish_or_throw(recorder);
  return {{"ticks", ticks},
          {"mean_units", units / ticks},
          {"moving_percent", 100 * moving / units},
          {"kills", std::ranges::fold_left(world.seats.kills, 0, std::plus{})},
          {"commands", command_count},
          {"bytes", std::filesystem::file_size(file)},
          {"worst_recording_ms", worst_delay}};
}

/// Seeks to the tick before a keyframe, which is the dearest, from far away; early and late by turns.
void time_seeks(const sim::Replay& replay, Json& report) {
  constexpr std::size_t most_seeks = 24;
  const std::size_t stretches = replay.keyframes.size() - 1;
  const std::size_t seeks = std::min(most_seeks, stretches);
  sim::SerialExecutor executor;
  sim::Playback playback(replay, executor, replay.last_tick());
  double worst_ms = 0;
  double worst_seconds = 0;
  Progress progress("Seeking", seeks);
  for (std::size_t seek = 0; seek < seeks; progress.show(++seek)) {
    const std::size_t stretch = (seek % 2 == 0 ? seek / 2 : seeks - 1 - seek / 2) * stretches / seeks;
    const sim::Tick target = replay.keyframes[stretch + 1].tick - 1;
    const double began = cpu_ms();
    playback.approach(target);
    const double restored = cpu_ms();
    const double seconds = static_cast<double>(target - playback.world().tick()) / sim::ticks_per_second;
    playback.seek(target);
    const double ended = cpu_ms();
    if (sim::checksum(playback.world()) != replay.checksum_at(target))
      throw CommandError(ExitStatus::check_failed, fmt::format("the seek to tick {} gave another state", target));
    worst_ms = std::max(worst_ms, ended - began);
    worst_seconds = std::max(worst_seconds, seconds * (ended - began) / (ended - restored));
  }
  report["keyframes"] = replay.keyframes.size();
  report["seeks"] = seeks;
  report["worst_seek_ms"] = worst_ms;
  report["worst_seek_game_seconds"] = worst_seconds;
}

void print_replay_report(const Json& report) {
  const auto number = [&](const char* key) { return report[key].get<double>(); };
  fmt::print("{} ticks of {:.0f} units, {:.0f}% of them moving; {} kills and {} commands\n", number("ticks"),
             number("mean_units"), number("moving_percent"), number("kills"), number("commands"));
  fmt::print("The replay takes {:.2f} MB, with {} keyframes; recording delayed a tick by at most {:.2f} ms\n",
             number("bytes") / 1e6, number("keyframes"), number("worst_recording_ms"));
  fmt::print("Of {} seeks, the dearest took {:.0f} ms of CPU, and at most as long as simulating {:.1f} game-seconds\n",
             number("seeks"), number("worst_seek_ms"), number("worst_seek_game_seconds"));
}

}  // namespace

ExitStatus bench_replay(const ReplayBenchOptions& options, const GlobalOptions& global) {
  const std::filesystem::path file =
      options.record.empty() ? new_replay_path(global.data_dir, "bench") : options.record;
  Json report = record_war(options, file);
  time_seeks(load_replay(file), report);
  if (options.record.empty()) std::filesystem::remove(file);
  global.json ? print_json(report) : print_replay_report(report);
  return ExitStatus::success;
}

}  // namespace muster::app
