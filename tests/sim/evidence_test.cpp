#include <gtest/gtest.h>

#include "sim/record/snapshot.hpp"
#include "sim/record/twin_run.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::sim {
namespace {

Evidence evidence_of(const State& state) {
  Evidence evidence;
  ShuffledExecutor executor;
  EXPECT_EQ(Checksummer{}.checksum(state, executor, evidence), checksum(state));
  return evidence;
}

/// Its columns have several chunks, the last of them not whole.
State large_state() {
  State state = busy_world();
  resize_rows(state.entities, 9001);
  return state;
}

TEST(Evidence, GivesBackAChangedValueOfEachColumn) {
  const State agreed = large_state();
  Random random(1);
  for (std::size_t index = 0; const ColumnBytes& column : columns_of(agreed)) {
    SCOPED_TRACE(column_name(column.table, column.name));
    State odd = agreed;
    const std::size_t row = index % 2 == 0 ? column.rows() - 1 : random.below(static_cast<u32>(column.rows()));
    for (std::byte& byte : writable_columns(odd)[index++].subspan(row * column.value_size, column.value_size))
      byte ^= static_cast<std::byte>(random.between(1, 255));
    State recalled = agreed;
    EXPECT_TRUE(reconstruct(recalled, evidence_of(odd)).empty());
    EXPECT_TRUE(same_state(recalled, odd));
  }
}

TEST(Evidence, GivesBackANewRowAndOneRowInEachOfManyChunks) {
  State recalled = large_state();
  State odd = recalled;
  odd.shots.lands[add_row(odd.shots)] = 77;
  for (const Row row : {5, 4100, 9000}) odd.entities.health[row] += 3;
  odd.entities.position[4100].x.raw += 1;
  EXPECT_TRUE(reconstruct(recalled, evidence_of(odd)).empty());
  EXPECT_TRUE(same_state(recalled, odd));
}

TEST(Evidence, NamesTheChunkWhereManyRowsDifferAndInventsNothing) {
  const State agreed = large_state();
  State odd = agreed;
  for (const Row row : {4100, 4500}) odd.entities.health[row] += 3;
  State recalled = agreed;
  const std::vector<RowRange> unexplained = reconstruct(recalled, evidence_of(odd));
  ASSERT_EQ(unexplained.size(), 1U);
  EXPECT_EQ(columns_of(agreed)[unexplained[0].column].name, "health");
  EXPECT_EQ(std::pair(unexplained[0].first, unexplained[0].end), std::pair(4096U, 8192U));
  EXPECT_TRUE(same_state(recalled, agreed));
  EXPECT_EQ(diff(agreed, odd, unexplained, 9).size(), 2U);
}

std::optional<SyncFault> synctest(Flaw flaw, i32 army = 3, Tick ticks = seconds(4)) {
  SerialExecutor executor;
  TwinRun run(Simulation(chaos_setup(1, army)), executor, 20, std::move(flaw));
  while (!run.fault() && run.world().tick() < ticks) run.step(chaos_commands(run.world()));
  return run.fault();
}

Row first_unit(const World& world) {
  Row row = 0;
  while (!world.has(row, trait::unit)) ++row;
  return row;
}

TEST(Synctest, FindsNothingInRandomPlay) {
  EXPECT_FALSE(synctest({}, 3, seconds(60)));
  EXPECT_FALSE(synctest({}, 200, 25));
}

TEST(Synctest, CatchesStateThatIsLeftOutOfTheSnapshot) {
  const auto fault = synctest([calls = 0](World& world, std::string_view phase, Executor&) mutable {
    if (phase == "damage" && ++calls % 33 == 0) ++world.entities.health[first_unit(world)];
  });
  ASSERT_TRUE(fault);
  EXPECT_EQ(fault->cause, SyncFault::Cause::hidden_state);
  EXPECT_EQ(fault->tick, 33U);
  EXPECT_EQ(fault->where, "damage");
  EXPECT_EQ(fault->differences.at(0).field, "health");
}

TEST(Synctest, CatchesEachKindOfStaleCache) {
  const auto stale = [](auto spoil) {
    const auto fault = synctest([=](World& world, std::string_view phase, Executor&) {
      if (phase == "fog" && world.tick() == 40) spoil(world);
    });
    return fault && fault->cause == SyncFault::Cause::stale_cache && fault->tick == 40 ? fault->where : "";
  };
  EXPECT_EQ(stale([](World& world) { world.seats.upgrades[2] ^= 1U; }), "stats");
  EXPECT_EQ(stale([](World& world) { world.entities.position[first_unit(world)].x.raw += 1; }), "quadtree");
  EXPECT_EQ(stale([](World& world) { world.passability = std::make_shared<Passability>(world.map()); }), "passability");
}

TEST(Synctest, CatchesAPhaseThatDependsOnTheOrderOfItsChunks) {
  const auto fault = synctest([](World& world, std::string_view phase, Executor& executor) {
    if (phase != "economy" || world.tick() < 50) return;
    executor.for_each_chunk(8,
                            [&](u32 chunk, u32) { world.seats.next_alarm[0] = world.seats.next_alarm[0] * 3 + chunk; });
  });
  ASSERT_TRUE(fault);
  EXPECT_EQ(fault->cause, SyncFault::Cause::chunk_order);
  EXPECT_EQ(fault->tick, 50U);
  EXPECT_EQ(fault->where, "economy");
  EXPECT_EQ(fault->differences.at(0).name(), "seats.next_alarm");
}

TEST(Synctest, CatchesAStateThatCannotBeRestored) {
  const auto fault = synctest([](World& world, std::string_view, Executor&) { world.seats.kills[0] = -1; });
  ASSERT_TRUE(fault);
  EXPECT_EQ(fault->cause, SyncFault::Cause::snapshot);
}

}  // namespace
}  // namespace muster::sim
