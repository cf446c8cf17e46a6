#include <gtest/gtest.h>

#include "app/bench/movement_trials.hpp"
#include "app/bench/workloads.hpp"
#include "app/files/content.hpp"
#include "app/match/thread_executor.hpp"
#include "sim/record/checksum.hpp"
#include "sim/scenario_player.hpp"
#include "sim/simulation.hpp"

namespace muster::app {
namespace {

class Movement : public testing::TestWithParam<std::size_t> {};

TEST_P(Movement, EveryoneArrivesAndComesToRest) {
  const MovementTrial& trial = movement_trials()[GetParam()];
  SCOPED_TRACE(trial.name);
  const sim::Map map = load_map_as_written("four_lakes");
  for (sim::u64 layout = 0; layout < 3; ++layout) {
    const MovementScore score = trial.run(load_rules(), map, layout);
    EXPECT_EQ(score.left_behind, 0);
    EXPECT_LE(score.restless_seconds, 3);
    EXPECT_LE(score.overlap_at_rest, 0.1);
    EXPECT_LE(score.crushed, 0.02);
    EXPECT_LE(score.detour.value_or(1), 1.05);
  }
}

INSTANTIATE_TEST_SUITE_P(Trials, Movement, testing::Range(std::size_t{0}, movement_trials().size()));

TEST(Workloads, GiveTheSameChecksumOnAnyNumberOfThreads) {
  const sim::Map map = load_map_as_written("ring_valley");
  for (const Workload& workload : workloads()) {
    const sim::Scenario scenario = workload.stage(load_rules(), map, 7000);
    const auto play = [&](sim::u32 threads) {
      const auto executor = make_executor(threads);
      sim::Simulation simulation(scenario.setup);
      EXPECT_EQ(simulation.world().unit_count(), 7000);
      sim::ScenarioPlayer player(scenario);
      while (simulation.world().tick() < 60) simulation.step(player.commands(simulation.world()), *executor);
      return sim::Checksummer{}.checksum(simulation.world(), *executor);
    };
    const sim::u64 expected = play(1);
    for (const sim::u32 threads : {2, 3, 8}) EXPECT_EQ(play(threads), expected) << workload.name << " on " << threads;
  }
}

}  // namespace
}  // namespace muster::app
