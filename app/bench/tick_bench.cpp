#include "app/bench/tick_bench.hpp"

#include <utility>

#include "app/bench/clocks.hpp"
#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/desync/account.hpp"
#include "app/files/content.hpp"
#include "app/files/recorder.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/bot/bot_players.hpp"
#include "sim/record/checksum.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

constexpr sim::Tick timed_seconds = 30;

double cpu_ms_of(int repeats, auto&& work) {
  const double began = cpu_ms();
  for (; repeats > 0; --repeats) work();
  return cpu_ms() - began;
}

class TickClock final : public sim::PhaseObserver {
 public:
  void begin_tick() {
    next_phase_ = 0;
    tick_began_ = phase_began_ = wall_ms();
    cpu_began_ = cpu_ms();
  }

  void phase_ended(std::string_view name) override {
    const double now = wall_ms();
    if (next_phase_ == phases_.size()) phases_.emplace_back(name, 0);
    phases_[next_phase_++].second += now - std::exchange(phase_began_, now);
  }

  void end_tick() {
    const double cpu = cpu_ms() - cpu_began_;
    const double wall = wall_ms() - tick_began_;
    cpu_total_ += cpu;
    wall_total_ += wall;
    // CPU time leaves out what other programs took; with several threads, the wall's is less.
    worst_tick_ = std::max(worst_tick_, std::min(cpu, wall));
  }

  Json report() const {
    Json phases = Json::object();
    for (const auto& [name, total] : phases_) phases[std::string{name}] = total / timed_seconds;
    return {{"cpu_ms_per_game_second", cpu_total_ / timed_seconds},
            {"wall_ms_per_game_second", wall_total_ / timed_seconds},
            {"worst_tick_ms", worst_tick_},
            {"phases", phases}};
  }

 private:
  std::vector<std::pair<std::string_view, double>> phases_;
  std::size_t next_phase_ = 0;
  double phase_began_ = 0;
  double tick_began_ = 0;
  double cpu_began_ = 0;
  double cpu_total_ = 0;
  double wall_total_ = 0;
  double worst_tick_ = 0;
};

void print_tick_report(const Json& report) {
  const auto number = [&](const char* key) { return report[key].get<double>(); };
  fmt::print("{} units, {} left; {:.0f} bytes of state a unit\n", number("units"), number("survivors"),
             number("bytes_per_unit"));
  fmt::print("{:.1f} ms of CPU and {:.1f} ms of wall time a game-second; worst tick {:.2f} ms\n",
             number("cpu_ms_per_game_second"), number("wall_ms_per_game_second"), number("worst_tick_ms"));
  for (const auto& [name, time] : report["phases"].items()) fmt::print("  {:<12}{:8.2f}\n", name, time.get<double>());
}

ExitStatus time_ticks(sim::Simulation& simulation, auto&& next_commands, sim::u32 threads,
                      const GlobalOptions& global) {
  const sim::World& world = simulation.world();
  const sim::i32 units = world.unit_count();
  const auto executor = make_executor(threads);
  sim::Checksummer checksummer;
  sim::u64 checksum = 0;
  std::size_t most_bytes = 0;
  TickClock clock;
  constexpr sim::Tick ticks = timed_seconds * sim::ticks_per_second;
  Progress progress("Timing", ticks);
  for (sim::Tick tick = 0; tick < ticks; ++tick) {
    clock.begin_tick();
    const auto commands = next_commands(world);
    clock.phase_ended("players");
    simulation.step(commands, *executor, &clock);
    checksum = checksummer.checksum(world, *executor);
    clock.phase_ended("checksum");
    clock.end_tick();
    if (tick % sim::ticks_per_second == 0) most_bytes = std::max(most_bytes, sim::state_bytes(world));
    progress.show(tick);
  }

  Json report = clock.report();
  report["units"] = units;
  report["survivors"] = world.unit_count();
  report["bytes_per_unit"] = static_cast<double>(most_bytes) / std::max(1, units);
  report["checksum"] = checksum_text(checksum);
  global.json ? print_json(report) : print_tick_report(report);
  return ExitStatus::success;
}

}  // namespace

ExitStatus bench_workload(const TickOptions& options, const GlobalOptions& global) {
  const sim::Scenario scenario = options.workload->stage(load_rules(), load_map_as_written(options.map), options.units);
  sim::Simulation simulation(scenario.setup);
  sim::ScenarioPlayer player(scenario);
  return time_ticks(
      simulation, [&](const sim::World& world) { return player.commands(world); }, options.threads, global);
}

ExitStatus bench_evidence(const TickOptions& options, const GlobalOptions& global) {
  // Verdicts lag by about this much on a LAN.
  constexpr sim::Tick verdict_lag = 6;
  constexpr sim::Tick ticks = timed_seconds * sim::ticks_per_second;
  const Workload& clash = *std::ranges::find(workloads(), "clash", &Workload::name);
  const sim::Scenario scenario = clash.stage(load_rules(), {}, options.units);
  sim::SerialExecutor executor;
  sim::Checksummer checksummer;
  sim::Simulation bare(scenario.setup);
  Journal journal(sim::Simulation(scenario.setup), executor, {});
  std::array players{sim::ScenarioPlayer(scenario), sim::ScenarioPlayer(scenario)};
  double bare_ms = 0;
  double kept_ms = 0;
  // They take turns by the second, so that both meet the same load on the machine.
  for (Progress progress("Timing", ticks); bare.world().tick() < ticks; progress.show(bare.world().tick())) {
    bare_ms += cpu_ms_of(sim::ticks_per_second, [&] {
      bare.step(players[0].commands(bare.world()), executor);
      checksummer.checksum(bare.world(), executor);
    });
    kept_ms += cpu_ms_of(sim::ticks_per_second, [&] {
      journal.step(players[1].commands(journal.world()));
      journal.agree(std::max(journal.last().tick, verdict_lag) - verdict_lag);
    });
  }
  journal.corrupt();
  for (sim::Tick tick = 0; tick < verdict_lag; ++tick) journal.step({});
  std::size_t shown_bytes = 0;
  const double heal_ms = cpu_ms_of(
      1, [&] { shown_bytes = Account(journal, ticks).show({0, ticks, Demand::Kind::live_change}).snapshot.size(); });
  const double percent = 100 * (kept_ms - bare_ms) / bare_ms;
  if (global.json) {
    print_json({{"units", options.units},
                {"tick_ms", bare_ms / ticks},
                {"tick_with_evidence_ms", kept_ms / ticks},
                {"evidence_percent", percent},
                {"account_ms", heal_ms},
                {"shown_bytes", shown_bytes}});
  } else {
    fmt::print("A tick takes {:.2f} ms of CPU, and {:.2f} ms with evidence: {:.1f}% more.\n", bare_ms / ticks,
               kept_ms / ticks, percent);
    fmt::print("Accounting for one corrupted unit takes {:.0f} ms and sends {} bytes.\n", heal_ms, shown_bytes);
  }
  return ExitStatus::success;
}

ExitStatus bench_economy(const TickOptions& options, const GlobalOptions& global) {
  const auto setup = std::make_shared<sim::Setup>(sim::Setup{.rules = load_rules(), .map = load_map(options.map)});
  while (setup->seats.size() < setup->map->starts.size()) {
    const auto seat = static_cast<sim::Seat>(setup->seats.size());
    setup->seats.push_back({.name = "Bot", .team = seat, .start = seat, .colour = seat, .bot = sim::BotLevel::hard});
  }
  sim::Simulation simulation(setup);
  sim::BotPlayers bots(*setup);
  const auto next_commands = [&](const sim::World& world) { return bots.commands_for(world); };
  {
    sim::SerialExecutor executor;
    const sim::Tick start = options.minutes * 60 * sim::ticks_per_second;
    Progress progress("Playing", start);
    for (sim::Tick tick = 0; tick < start; ++tick) {
      simulation.step(next_commands(simulation.world()), executor);
      progress.show(tick);
    }
  }
  return time_ticks(simulation, next_commands, options.threads, global);
}

}  // namespace muster::app
