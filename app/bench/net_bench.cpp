#include "app/bench/net_bench.hpp"

#include <cstdio>

#include "app/bench/prediction_trial.hpp"
#include "app/cli/json.hpp"
#include "app/match/opening.hpp"
#include "app/match/participant.hpp"
#include "net/soak/trials.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/simulation.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {
namespace {

namespace trials = net::trials;

constexpr sim::i32 rejoin_units = 10'000;
constexpr net::Duration usual_drop_after = std::chrono::seconds(10);

double in_ms(std::chrono::duration<double, std::milli> duration) { return duration.count(); }

/// What a battle of `rejoin_units` on the march means for the network.
struct ArmyCosts {
  std::size_t repeat_order_bytes = 0;
  std::size_t state_bytes = 0;
  /// Of this computer, which simulated time leaves out.
  double save_ms = 0;
  double load_ms = 0;
};

ArmyCosts measure_army() {
  const auto setup =
      std::make_shared<const sim::Setup>(make_opening({.players = 1, .bots = 1, .army = rejoin_units / 2}).plan);
  sim::Simulation simulation(setup);
  const sim::World& world = simulation.world();
  ArmyCosts costs;
  sim::CommandWriter writer(sim::CommandWriter::Author::person);
  const auto march = [&](sim::Seat seat) {
    std::vector<sim::EntityId> army;
    for (sim::Row row = 0; row < world.rows(); ++row) {
      if (world.has(row, sim::trait::unit)) army.push_back(world.entities.id[row]);
    }
    std::erase_if(army, [&](sim::EntityId id) { return id.seat() != seat; });
    writer.add(army, world.tick(),
               sim::Order{.kind = sim::OrderKind::attack_move, .to = sim::corner_of(world.map().starts[1 - seat])});
    std::vector<sim::SeatCommand> commands;
    for (sim::Command& command : writer.take()) commands.push_back({seat, std::move(command)});
    return commands;
  };
  sim::SerialExecutor executor;
  simulation.step(march(1), executor);
  simulation.step(march(0), executor);
  // An order names a register, so its size is the same for any number of units.
  costs.repeat_order_bytes = pack_orders(march(0)).size();
  while (world.tick() < 10 * sim::ticks_per_second) simulation.step({}, executor);

  const auto began = std::chrono::steady_clock::now();
  const std::vector<sim::u8> packed_setup = sim::pack_setup(*setup);
  const std::vector<sim::u8> snapshot = sim::save_snapshot(world);
  const auto saved = std::chrono::steady_clock::now();
  const sim::Simulation restored(std::make_shared<const sim::Setup>(sim::unpack_setup(packed_setup)),
                                 sim::load_snapshot(snapshot));
  costs.state_bytes = packed_setup.size() + snapshot.size();
  costs.save_ms = in_ms(saved - began);
  costs.load_ms = in_ms(std::chrono::steady_clock::now() - saved);
  return costs;
}

class NetTable {
 public:
  explicit NetTable(std::uint32_t seeds) : seeds_(seeds) { fmt::print("| Measure | Result |\n|---|--:|\n"); }

  template <class Trial>
  auto each_seed(const Trial& trial) const {
    std::vector<std::invoke_result_t<Trial, net::u64>> results;
    for (net::u64 seed = 1; seed <= seeds_; ++seed) results.push_back(trial(seed));
    return results;
  }

  void add(const std::string& key, std::string_view label, double value, std::string_view unit) {
    fmt::print("| {} | {:.{}f} {} |\n", label, value, unit == "ms" || unit.starts_with('B') ? 0 : 2, unit);
    std::fflush(stdout);
    json[key] = value;
  }

  Json json = Json::object();

 private:
  std::uint32_t seeds_;
};

auto worst_of(const auto& results, auto measure) {
  return std::invoke(measure, std::ranges::max(results, {}, measure));
}

void add_play(NetTable& table, const std::string& key, const std::string& label,
              const std::vector<trials::Play>& plays) {
  using trials::Play;
  table.add(key + "_median_ms", label + ": order to effect, median", in_ms(worst_of(plays, &Play::median_latency)),
            "ms");
  table.add(key + "_p99_ms", label + ": 99th percentile", in_ms(worst_of(plays, &Play::p99_latency)), "ms");
  table.add(key + "_stalled_percent", label + ": time stalled", 100 * worst_of(plays, &Play::stalled_share), "%");
  table.add(key + "_link_bytes_per_second", label + ": busiest link between players, one way",
            worst_of(plays, &Play::bytes_a_second), "B/s");
  table.add(key + "_observer_bytes_per_second", label + ": to an observer, with everyone's orders",
            worst_of(plays, &Play::observer_bytes_a_second), "B/s");
}

void add_recovery(NetTable& table, const ArmyCosts& army) {
  const auto pause = [&](trials::Exit exit) {
    return in_ms(std::ranges::max(table.each_seed(
        [&](net::u64 seed) { return trials::pause_after(exit, 8, usual_drop_after, trials::clean_lan, seed); })));
  };
  table.add("crash_pause_ms", "Pause after a crash, with --drop-after 10", pause(trials::Exit::crash), "ms");
  table.add("quit_pause_ms", "Pause after a quit", pause(trials::Exit::quit), "ms");

  for (const int minute : {1, 30}) {
    const auto returns = table.each_seed([&](net::u64 seed) {
      return trials::rejoin(army.state_bytes, std::chrono::minutes(minute), trials::clean_lan, seed);
    });
    const std::string key = fmt::format("rejoin_minute_{}", minute);
    const std::string label =
        fmt::format("Rejoin at minute {} with 10,000 units ({} KB)", minute, army.state_bytes / 1000);
    table.add(key + "_ms", label, in_ms(worst_of(returns, &trials::Return::took)) + army.save_ms + army.load_ms, "ms");
    table.add(key + "_stall_ms", label + ": longest stall of the others",
              in_ms(worst_of(returns, &trials::Return::longest_stall_of_others)) + army.save_ms, "ms");
  }
}

void add_protocol(NetTable& table) {
  const ArmyCosts army = measure_army();
  const auto plays = [&](const net::Conditions& conditions) {
    return table.each_seed([&](net::u64 seed) { return trials::play(8, conditions, army.repeat_order_bytes, seed); });
  };
  add_play(table, "clean", "8 peers, clean LAN", plays(trials::clean_lan));
  add_play(table, "lossy", "8 peers, 20% loss, 50 ms round trip", plays(trials::bad_link));
  const trials::Sizes sizes = trials::order_cost(army.repeat_order_bytes);
  table.add("repeat_order_bytes", "A repeat order to any number of units", static_cast<double>(sizes.further_order),
            "B");
  table.add("signature_bytes", "Signing a turn that has orders",
            static_cast<double>(sizes.first_order - sizes.further_order), "B");
  add_recovery(table, army);
}

void add_shown_latency(NetTable& table, int round_trip_ms, const std::vector<PredictionOutcome>& outcomes) {
  const std::string key = fmt::format("prediction_{}_", round_trip_ms);
  const std::string label = fmt::format("4,000 units, 5% loss, {} ms round trip: ", round_trip_ms);
  const auto add_worst = [&](const char* name, const char* what, auto measure, std::string_view unit) {
    table.add(key + name, label + what, worst_of(outcomes, measure), unit);
  };
  add_worst(
      "confirmed_median_ms", "order to its tick, median", [](const auto& of) { return of.confirmed.median_ms; }, "ms");
  add_worst("shown_median_ms", "order to its frame, median", [](const auto& of) { return of.shown.median_ms; }, "ms");
  add_worst("shown_p99_ms", "99th percentile", [](const auto& of) { return of.shown.p99_ms; }, "ms");
  add_worst("depth_ticks", "mean depth", [](const auto& of) { return of.tally.mean_depth(); }, "ticks");
}

void add_prediction_costs(NetTable& table) {
  // Each pair runs back to back, since the speed of a shared computer drifts.
  std::vector<double> ratios;
  const auto outcomes = table.each_seed([&](net::u64 seed) {
    const PredictionOutcome on = run_trial({.seed = seed});
    ratios.push_back(on.cpu_ms / run_trial({.prediction = false, .seed = seed}).cpu_ms);
    return on;
  });
  add_shown_latency(table, static_cast<int>(PredictionTrial{}.round_trip.count()), outcomes);
  table.add("prediction_cpu_ms", "In that game, a peer's CPU a game-second",
            worst_of(outcomes, &PredictionOutcome::cpu_ms), "ms");
  table.add("prediction_cpu_ratio", "Over that without prediction", std::ranges::max(ratios), "times");
  const auto long_share = [](const PredictionOutcome& of) {
    return static_cast<double>(of.tally.long_corrections) / static_cast<double>(of.tally.corrections);
  };
  table.add("short_corrections_percent", "Corrections under the unit's travel in twice the depth",
            100 * (1 - worst_of(outcomes, long_share)), "%");
  table.add("mean_correction_tiles", "Mean correction",
            worst_of(outcomes, [](const auto& of) { return of.tally.mean_correction_tiles(); }), "tiles");
}

void add_prediction(NetTable& table) {
  const auto add_round_trip = [&](int round_trip_ms) {
    add_shown_latency(table, round_trip_ms, table.each_seed([&](net::u64 seed) {
      return run_trial({.round_trip = std::chrono::milliseconds(round_trip_ms), .seed = seed});
    }));
  };
  add_round_trip(0);
  add_prediction_costs(table);
  add_round_trip(250);

  PredictionTrial huge{.map = "ring_valley", .players = 2, .units = 100'000, .length = std::chrono::seconds(10)};
  const PredictionOutcome on = run_trial(huge);
  huge.prediction = false;
  table.add("huge_tick_rate_percent", "100,000 units: tick rate, of that without prediction",
            100 * on.ticks_a_second / run_trial(huge).ticks_a_second, "%");
  table.add("huge_prediction_cpu_percent", "100,000 units: the prediction's share of the CPU",
            100 * on.prediction_cpu_ms / on.cpu_ms, "%");
}

}  // namespace

ExitStatus bench_net(const NetBenchOptions& options, const GlobalOptions& global) {
  NetTable table(options.seeds);
  if (options.part != NetBenchOptions::Part::prediction) add_protocol(table);
  if (options.part != NetBenchOptions::Part::protocol) add_prediction(table);
  if (global.json) print_json(table.json);
  return ExitStatus::success;
}

}  // namespace muster::app
