#include "app/bench/net_bench.hpp"

#include <cstdio>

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
    fmt::print("| {} | {:.{}f} {} |\n", label, value, unit == "%" ? 2 : 0, unit);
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

}  // namespace

ExitStatus bench_net(const NetBenchOptions& options, const GlobalOptions& global) {
  const ArmyCosts army = measure_army();
  NetTable table(options.seeds);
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
  if (global.json) print_json(table.json);
  return ExitStatus::success;
}

}  // namespace muster::app
