#include <gtest/gtest.h>

#include <utility>

#include "tests/sim/arena.hpp"

namespace muster::sim {
namespace {

/// A headquarters at (10, 10) with a worker beside it, and ore to spend.
struct Base : Arena {
  explicit Base(i32 funds = 2000)
      : home(add(0, "headquarters", place(10, 10))), worker(add(0, "worker", place(14, 14))) {
    grant(0, funds);
  }

  /// Lets the grant arrive, and the fog lift.
  void open() { run(6); }
  EntityId construct(std::string_view type, Tile top_left) {
    give({worker}, Build{.type = type_id(type), .top_left = top_left});
    run(1);
    const Group sites = all(0, type);
    return sites.empty() ? EntityId{} : sites.back();
  }
  Tick ticks_to_make(EntityId building, std::string_view type) {
    const Tick start = world().tick();
    give({building}, Produce{.type = type_id(type)});
    run_until(seconds(60), [&] { return !all(0, type).empty(); });
    return world().tick() - start;
  }

  EntityId home;
  EntityId worker;
};

TEST(Mining, WorkersHaulToTheNearestDepotUntilTheFieldRunsOut) {
  Base base(1);
  base.add(0, "depot", place(40.5, 10.5));
  const Group workers = base.add(0, "worker", 12, {44, 12, 48, 15});
  const EntityId first = base.add_neutral("ore", place(47, 9));
  const EntityId second = base.add_neutral("ore", place(47, 6));
  base.open();
  base.give(workers, Order{.kind = OrderKind::gather, .target = first});
  base.run(seconds(30));
  EXPECT_LT(base[second].ore, 5000) << "a crowded deposit sends workers to its neighbour";
  for (const EntityId id : workers) EXPECT_GT(base[id].position.x, 38_tiles);
  ASSERT_TRUE(base.run_until(seconds(900), [&] { return base.idle(workers); }));
  EXPECT_FALSE(base.alive(first) || base.alive(second));
  EXPECT_EQ(base.ore(0), 10'001);
  EXPECT_TRUE(base.world().passability->open(Tile{47, 9}));
}

TEST(Mining, ThirtyWorkersAtAnEdgeDepotNeverJamAndRerouteWhenItFalls) {
  Arena arena;
  arena.add(0, "headquarters", place(30, 40));
  const EntityId depot = arena.add(0, "depot", place(1.5, 20.5));
  const Group workers = arena.add(0, "worker", 30, {4, 17, 8, 25});
  for (i32 deposit = 0; deposit < 24; ++deposit)
    arena.add_neutral("ore", corner_of({10 + deposit / 8 * 3, 10 + deposit % 8 * 3}));
  arena.map.triggers.push_back(
      {.at = seconds(1800), .actions = {{.kind = ActionKind::damage, .area = {1, 20, 2, 21}, .amount = 9999}}});
  arena.run(6);
  arena.give(workers, Order{.kind = OrderKind::gather, .target = EntityId::of(neutral_seat, 3, 1)});
  const Entities& entities = arena.world().entities;
  for (i32 minute = 0; minute < 32; ++minute) {
    std::array<i32, 30> loads{};
    std::array<bool, 30> laden{};
    for (i32 look = 0; look < 120; ++look) {
      arena.run(ticks_per_second / 2);
      for (std::size_t index = 0; index < workers.size(); ++index) {
        const bool carries = entities.ore[arena.world().find(workers[index])] > 0;
        loads[index] += std::exchange(laden[index], carries) && !carries ? 1 : 0;
      }
    }
    ASSERT_GE(std::ranges::min(loads), minute < 30 ? 2 : 1) << "in minute " << minute;
  }
  EXPECT_FALSE(arena.alive(depot));
}

TEST(Building, ASiteIsPaidAtOnceAndBlocksWhenWorkBegins) {
  Base base;
  base.open();
  const EntityId site = base.construct("generator", {19, 10});
  EXPECT_EQ(base.ore(0), 1920);
  EXPECT_TRUE(base.world().passability->open(Tile{19, 10}));
  ASSERT_TRUE(base.run_until(seconds(3), [&] { return !base[site].has(trait::planned); }));
  EXPECT_FALSE(base.world().passability->open(Tile{20, 11}));
  base.run(seconds(15) - 1);
  EXPECT_TRUE(base[site].has(trait::unfinished));
  base.run(2);
  EXPECT_FALSE(base[site].has(trait::unfinished));
  EXPECT_EQ(base[site].health, 500);
  EXPECT_EQ(base.view(0).economy(0).power_supplied, 50);
}

TEST(Building, HelpersShareTheWork) {
  Base base;
  const Group helpers = base.add(0, "worker", 2, {16, 13, 18, 14});
  base.open();
  const EntityId site = base.construct("generator", {16, 10});
  base.give(helpers, Order{.kind = OrderKind::repair, .target = site});
  base.run(seconds(7));
  EXPECT_FALSE(base[site].has(trait::unfinished));
}

TEST(Building, CancellingOrWalkingAwayRefunds) {
  Base base;
  base.open();
  const EntityId begun = base.construct("factory", {16, 8});
  base.run(seconds(5));
  base.send(0, Cancel{begun});
  base.send(0, Cancel{begun});
  base.run(1);
  EXPECT_EQ(base.ore(0), 2000);
  EXPECT_TRUE(base.world().passability->open(Tile{16, 8}));

  const EntityId planned = base.construct("generator", {2, 2});
  base.give({base.worker}, Order{.kind = OrderKind::stop});
  base.run(seconds(1));
  EXPECT_FALSE(base.alive(planned));
  EXPECT_EQ(base.ore(0), 2000);
}

TEST(Building, RefusalsSayWhy) {
  Base base(250);
  base.paint({16, 4, 18, 6}, Terrain::water);
  base.add_neutral("ore", place(10, 20));
  base.open();
  for (const auto& [type, at, why] : {std::tuple{"headquarters", Tile{16, 10}, Refusal::no_ore},
                                      {"laboratory", {16, 10}, Refusal::missing_need},
                                      {"generator", {50, 40}, Refusal::unexplored},
                                      {"generator", {15, 3}, Refusal::blocked_ground},
                                      {"generator", {11, 11}, Refusal::blocked_ground},
                                      {"generator", {-1, 5}, Refusal::blocked_ground},
                                      {"generator", {13, 19}, Refusal::near_deposit},
                                      {"tank", {16, 10}, Refusal::invalid}}) {
    base.construct(type, at);
    EXPECT_EQ(base.last_refusal(), why) << type << " at " << at.x;
    EXPECT_EQ(base.ore(0), 250);
  }
}

TEST(Building, ABuilderIsNotShutInByItsOwnWork) {
  Base base;
  base.paint({20, 8, 26, 16});
  base.paint({20, 11, 24, 13}, Terrain::grass);
  base.open();
  base.give({base.worker}, Order{.kind = OrderKind::move, .to = place(23.5, 12)});
  base.run(seconds(5));
  const EntityId plug = base.construct("generator", {20, 11});
  base.run(seconds(17));
  EXPECT_FALSE(base[plug].has(trait::unfinished));
  EXPECT_LT(base[base.worker].position.x, 20_tiles);
}

TEST(Building, AWalkerGoesRoundWhatIsBuiltInItsWay) {
  Base base;
  const EntityId tank = base.add(0, "tank", place(40, 18));
  base.open();
  base.give({tank}, Order{.kind = OrderKind::move, .to = place(4, 18)});
  base.construct("factory", {14, 16});
  ASSERT_TRUE(base.run_until(seconds(16), [&] { return base.idle({tank}); }));
  EXPECT_LT(base.tiles_from(tank, place(4, 18)), 0.01);
}

TEST(Building, RepairsCostOreAndEndWhenWhole) {
  Base base;
  base.map.triggers.push_back({.actions = {{.kind = ActionKind::damage, .area = {9, 9, 11, 11}, .amount = 1000}}});
  base.open();
  base.give({base.worker}, Order{.kind = OrderKind::repair, .target = base.home});
  ASSERT_TRUE(base.run_until(seconds(20), [&] { return base.idle({base.worker}); }));
  EXPECT_EQ(base[base.home].health, 4000);
  EXPECT_NEAR(static_cast<double>(2000 - base.ore(0)), 400 * 0.4 / 4, 16);
}

TEST(Production, AQueueIsPaidAtOnceAndRefundedWhenCancelled) {
  Base base(100);
  base.open();
  base.give({base.home}, Produce{.type = type_id("worker"), .count = 5});
  base.run(1);
  EXPECT_EQ(base.last_refusal(), Refusal::no_ore);
  EXPECT_EQ(base.view(0).tasks(base.home).size(), 4U);
  base.send(0, Cancel{base.home, 3});
  base.send(0, Cancel{base.home, 0});
  base.run(seconds(11));
  EXPECT_EQ(base.ore(0), 50);
  EXPECT_EQ(base.all(0, "worker").size(), 3U);
}

TEST(Production, RepeatGoesOnWhileThereIsOreAndRoom) {
  for (const auto& [cap, made] : {std::pair{100, 4U}, {3, 2U}}) {
    Base base(200);
    base.setup.unit_cap = cap;
    const EntityId factory = base.add(0, "factory", place(20, 10));
    base.open();
    base.give({factory}, SetRepeat{.repeat = true});
    base.give({factory}, Order{.kind = OrderKind::move, .to = place(40, 30)});
    base.give({factory}, Produce{.type = type_id("tank")});
    base.run(seconds(40));
    EXPECT_EQ(base.all(0, "tank").size(), made);
    EXPECT_EQ(base.last_refusal(), cap == 3 ? Refusal::unit_cap : Refusal::none);
    for (const EntityId tank : base.all(0, "tank")) EXPECT_LT(base.tiles_from(tank, place(40, 30)), 3);
  }
}

TEST(Production, AWorkerRalliedToOreMinesIt) {
  Base base(25);
  const EntityId ore = base.add_neutral("ore", place(10, 18));
  base.open();
  base.give({base.home}, Order{.kind = OrderKind::gather, .target = ore});
  base.give({base.home}, Produce{.type = type_id("worker")});
  base.run(seconds(13));
  EXPECT_EQ(base.ore(0), 10);
}

TEST(Production, ABlockedExitHoldsTheUnitAndWarns) {
  Base base;
  base.paint({17, 7, 23, 13});
  base.paint({18, 8, 22, 12}, Terrain::grass);
  base.paint({22, 9, 24, 11}, Terrain::grass);
  const EntityId factory = base.add(0, "factory", place(20, 10));
  const EntityId tank = base.add(0, "tank", place(28, 10));
  const EntityId boulder = base.add_neutral("boulder", place(23, 10));
  base.open();
  base.give({factory}, Produce{.type = type_id("scout")});
  base.run(seconds(10));
  EXPECT_EQ(base.last_refusal(), Refusal::exit_blocked);
  EXPECT_TRUE(base.all(0, "scout").empty());
  base.give({tank}, Order{.kind = OrderKind::attack, .target = boulder});
  EXPECT_TRUE(base.run_until(seconds(60), [&] { return !base.all(0, "scout").empty(); }));
}

TEST(Power, AShortageSlowsFactoriesAndTurrets) {
  std::array<Tick, 2> ticks{};
  std::array<std::size_t, 2> shots{};
  for (const i32 short_of_power : {0, 1}) {
    Base base;
    const EntityId factory = base.add(0, "factory", place(20, 10));
    base.add(0, "turret", place(50, 40));
    // 41 drawn, against 50 or 20.
    base.add(0, "airfield", place(30, 10));
    if (short_of_power == 0) base.add(0, "generator", place(5, 30));
    base.add(1, "headquarters", place(56, 40));
    base.open();
    ticks[short_of_power] = base.ticks_to_make(factory, "tank");
    base.run(seconds(20) - ticks[short_of_power]);
    shots[short_of_power] = base.events(EventKind::fired).size();
  }
  EXPECT_EQ(ticks[0], seconds(5));
  EXPECT_NEAR(ticks[1], seconds(5) / 0.48, 1);
  EXPECT_NEAR(static_cast<double>(shots[1]), static_cast<double>(shots[0]) * 0.48, 1);
}

TEST(Research, AnUpgradeNeedsWhatComesBeforeAndCountsOnce) {
  Base base(5000);
  const EntityId laboratory = base.add(0, "laboratory", place(20.5, 10.5));
  base.add(1, "tank", place(60, 44));
  base.open();
  const auto research = [&](std::string_view name) {
    base.give({laboratory}, Research{.upgrade = upgrade_id(name)});
    base.run(1);
  };
  research("weapons_2");
  EXPECT_EQ(base.last_refusal(), Refusal::missing_need);
  research("weapons");
  research("weapons");
  EXPECT_EQ(base.last_refusal(), Refusal::already_researched);
  base.run(seconds(50));
  research("weapons_2");
  base.run(seconds(80));
  EXPECT_EQ(base.ore(0), 5000 - 400 - 900);
  EXPECT_EQ(base.world().stats_of(0, type_id("tank")).damage, 32);
  EXPECT_EQ(base.world().stats_of(1, type_id("tank")).damage, 24);
  EXPECT_EQ(base.view(1).stats(0, type_id("tank")).damage, 24) << "an enemy is not told";
}

TEST(Gifts, GoOnlyToAlliesAndOnlyFromWhatIsThere) {
  Base base(100);
  base.add(1, "worker", place(40, 40));
  base.add(2, "worker", place(60, 40));
  base.setup.seats[1].team = 0;
  base.open();
  for (const GiveOre gift : {GiveOre{1, 60}, {1, 60}, {2, 10}, {1, -10}, {0, 10}, {99, 10}}) base.send(0, gift);
  base.run(1);
  EXPECT_EQ(base.ore(0), 40);
  EXPECT_EQ(base.ore(1), 60);
  EXPECT_EQ(base.ore(2), 0);
}

}  // namespace
}  // namespace muster::sim
