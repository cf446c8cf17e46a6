#include <gtest/gtest.h>

#include "sim/math/random.hpp"
#include "tests/sim/arena.hpp"

namespace muster::sim {
namespace {

Order move_to(double x, double y, bool queued = false) {
  return {.kind = OrderKind::move, .queued = queued, .to = place(x, y)};
}

double mean_x(Arena& arena, const Group& group) {
  PointMean mean;
  for (const EntityId id : group) mean.add(arena[id].position);
  return tiles_of(mean.value().x);
}

Group joined(Group a, const Group& b) {
  a.append_range(b);
  return a;
}

TEST(Orders, ALoneUnitStartsAtOnceAndStopsOnTheSpot) {
  Arena arena;
  arena.paint({20, 0, 22, 30});
  const EntityId tank = arena.add(0, "tank", place(10, 10));
  arena.give({tank}, move_to(30.25, 10.75));
  arena.run(1);
  EXPECT_NEAR(arena.tiles_from(tank, place(10, 10)), 2.6 / 30, 0.001);
  EXPECT_GT(arena[tank].position.y, 10_tiles) << "already bound round the wall";
  ASSERT_TRUE(arena.run_until(seconds(20), [&] { return arena.idle({tank}); }));
  EXPECT_LT(arena.tiles_from(tank, place(30.25, 10.75)), 0.001);
}

TEST(Orders, AWalkToTheVeryEdgeOfAWallOrTheMapEnds) {
  for (const char* type : {"tank", "heavy", "gunship"}) {
    for (const Vec2 goal : {place(19.99, 10), place(19.99, 29.99), place(22.01, 30.01), place(21, 10), place(0, 0),
                            place(64, 48), place(63.4, 0.6)}) {
      Arena arena;
      arena.paint({20, 0, 22, 30});
      const EntityId unit = arena.add(0, type, place(10, 10));
      arena.give({unit}, Order{.kind = OrderKind::move, .to = goal});
      ASSERT_TRUE(arena.run_until(seconds(60), [&] { return arena.idle({unit}); })) << type;
      EXPECT_LT(arena.tiles_from(unit, goal), 2.1) << type;
    }
  }
}

TEST(Orders, QueuedOrdersRunInTurnAndANewOneDropsThem) {
  Arena arena;
  const EntityId scout = arena.add(0, "scout", place(10, 10));
  arena.give({scout}, move_to(20, 10));
  arena.give({scout}, move_to(20, 30, true));
  arena.give({scout}, Order{.kind = OrderKind::hold, .queued = true});
  EXPECT_TRUE(arena.run_until(seconds(3), [&] { return arena.tiles_from(scout, place(20, 10)) < 0.01; }));
  EXPECT_TRUE(arena.run_until(seconds(5), [&] { return arena[scout].order == OrderKind::hold; }));
  EXPECT_LT(arena.tiles_from(scout, place(20, 30)), 0.01);

  arena.give({scout}, move_to(40, 30));
  arena.give({scout}, move_to(40, 10, true));
  arena.run(10);
  arena.give({scout}, Order{.kind = OrderKind::stop});
  arena.run(1);
  const Vec2 stopped = arena[scout].position;
  arena.run(seconds(2));
  EXPECT_EQ(arena[scout].position, stopped);
}

TEST(Orders, AQueueHasALimit) {
  Arena arena;
  const EntityId tank = arena.add(0, "tank", place(10, 10));
  for (i32 order = 0; order < 100; ++order) arena.give({tank}, move_to(30, 20, true));
  arena.run(1);
  EXPECT_EQ(std::ssize(arena.view(0).tasks(tank)), max_queue_length + 1);
  EXPECT_EQ(arena.last_refusal(), Refusal::queue_full);
}

TEST(Orders, APatrolVisitsItsPointsRoundAndRound) {
  Arena arena;
  const EntityId scout = arena.add(0, "scout", place(10, 10));
  arena.give({scout}, Order{.kind = OrderKind::patrol, .to = place(30, 10)});
  arena.give({scout}, Order{.kind = OrderKind::patrol, .queued = true, .to = place(30, 30)});
  for (i32 round = 0; round < 3; ++round) {
    for (const Vec2 point : {place(30, 10), place(30, 30), place(10, 10)}) {
      ASSERT_TRUE(arena.run_until(seconds(6), [&] { return arena.tiles_from(scout, point) < 0.01; }));
    }
  }
}

TEST(Orders, AGuardFollowsItsFriendAndFightsForIt) {
  Arena arena;
  const EntityId worker = arena.add(0, "worker", place(10, 10));
  const EntityId guard = arena.add(0, "brawler", place(5, 30));
  const EntityId enemy = arena.add(1, "worker", place(55, 16));
  arena.give({guard}, Order{.kind = OrderKind::guard, .target = worker});
  arena.give({worker}, move_to(50, 10));
  arena.run(seconds(30));
  EXPECT_FALSE(arena.alive(enemy));
  EXPECT_EQ(arena[guard].order, OrderKind::guard);
  EXPECT_LT(arena.tiles_from(guard, place(50, 10)), 4);
}

TEST(Orders, ASelectionLeavesOutOthersAndTheLaterBorn) {
  Arena arena;
  const EntityId base = arena.add(0, "headquarters", place(10, 10));
  const EntityId theirs = arena.add(1, "worker", place(50, 40));
  arena.grant(0, 100);
  arena.run(1);
  arena.give({base}, Produce{.type = type_id("worker")});
  arena.run(seconds(8));
  const EntityId born = arena.all(0, "worker").at(0);
  arena.send(0, Select{.selection = 1, .made_at = 1, .slots = {born.slot(), 200'000}});
  arena.send(0, Order{.selection = 1, .kind = OrderKind::move, .to = place(30, 30)});
  arena.run(1);
  EXPECT_EQ(arena.last_refusal(), Refusal::invalid);
  EXPECT_TRUE(arena.idle({born, theirs}));
}

TEST(Formations, CloseCombatEndsInFront) {
  Arena arena;
  const Group guns = arena.add(0, "artillery", 16, {14, 20, 18, 24});
  const Group tanks = arena.add(0, "tank", 16, {10, 20, 14, 24});
  const Group brawlers = arena.add(0, "brawler", 16, {6, 20, 10, 24});
  const Group army = joined(joined(guns, tanks), brawlers);
  arena.give(army, move_to(50, 22));
  ASSERT_TRUE(arena.run_until(seconds(30), [&] { return arena.idle(army); }));
  EXPECT_GT(mean_x(arena, brawlers), mean_x(arena, tanks) + 1.5);
  EXPECT_GT(mean_x(arena, tanks), mean_x(arena, guns) + 1.5);
  EXPECT_NEAR(mean_x(arena, army), 50, 1);
}

TEST(Formations, AGroupArrivesTogetherWhenAsked) {
  for (const bool together : {true, false}) {
    Arena arena;
    const Group scouts = arena.add(0, "scout", 9, {12, 14, 15, 17});
    const Group guns = arena.add(0, "artillery", 9, {6, 24, 9, 27});
    arena.give(joined(scouts, guns), Order{.kind = OrderKind::move, .together = together, .to = place(55, 22)});
    ASSERT_TRUE(arena.run_until(seconds(40), [&] { return arena.idle(scouts); }));
    EXPECT_EQ(arena.run_until(seconds(2), [&] { return arena.idle(guns); }), together);
  }
}

TEST(Formations, UnitsFormUpOnALineAndInRanksBehindIt) {
  Arena arena;
  const Group tanks = arena.add(0, "tank", 33, {6, 20, 12, 26});
  arena.give(tanks, Order{.kind = OrderKind::move, .to = place(40, 10), .line_end = place(40, 30)});
  ASSERT_TRUE(arena.run_until(seconds(20), [&] { return arena.idle(tanks); }));
  const auto in_rank = [&](double x) {
    return std::ranges::count_if(tanks,
                                 [&](EntityId id) { return std::abs(tiles_of(arena[id].position.x) - x) < 0.5; });
  };
  EXPECT_EQ(in_rank(40), 21);
  EXPECT_EQ(in_rank(39), 12);
}

TEST(Formations, DoNotSpillBackThroughAGap) {
  Arena arena;
  arena.paint({30, 0, 31, 23});
  arena.paint({30, 26, 31, 48});
  const Group tanks = arena.add(0, "tank", 200, {4, 16, 20, 32});
  arena.give(tanks, move_to(36.5, 24.5));
  ASSERT_TRUE(arena.run_until(seconds(90), [&] { return arena.idle(tanks); }));
  for (const EntityId id : tanks) EXPECT_GT(arena[id].position.x, 30_tiles);
}

TEST(Formations, ACompactGroupSharesOneSearch) {
  Arena arena(128, 64);
  arena.paint({60, 0, 62, 50});
  arena.give(arena.add(0, "tank", 200, {10, 10, 25, 25}), move_to(110, 20));
  arena.run(1);
  EXPECT_EQ(std::ranges::count(arena.world().waypoints.last, 1), 1);
}

TEST(Crowds, AHeavyNeedsAWiderGap) {
  for (const i32 gap : {1, 2}) {
    Arena arena;
    arena.paint({30, 0, 32, 20});
    arena.paint({30, 20 + gap, 32, 48});
    const Group heavies = arena.add(0, "heavy", 6, {10, 14, 16, 18});
    const Group tanks = arena.add(0, "tank", 6, {10, 24, 13, 26});
    arena.give(joined(heavies, tanks), move_to(50, 21));
    ASSERT_TRUE(arena.run_until(seconds(60), [&] { return arena.idle(joined(heavies, tanks)); }));
    for (const EntityId id : heavies) EXPECT_EQ(arena[id].position.x > 32_tiles, gap == 2);
    for (const EntityId id : tanks) EXPECT_LT(arena.tiles_from(id, place(50, 21)), 7);
  }
}

TEST(Crowds, GunshipsFlyOverEverything) {
  Arena arena;
  arena.paint({30, 0, 32, 48});
  const EntityId gunship = arena.add(0, "gunship", place(10, 10));
  const EntityId tank = arena.add(0, "tank", place(20, 10));
  arena.give({gunship}, move_to(50, 10));
  arena.run(seconds(8) + 2);
  EXPECT_LT(arena.tiles_from(gunship, place(50, 10)), 0.01);
  EXPECT_EQ(arena[tank].position, place(20, 10));
}

TEST(Crowds, EnemiesAndUnitsOnHoldCannotBePushed) {
  for (const Seat seat : {Seat{0}, Seat{1}}) {
    Arena arena;
    const Group crowd = arena.add(0, "worker", 100, {5, 19, 15, 29});
    const Group line = arena.add(seat, "worker", 10, {30, 21, 31, 28});
    if (seat == 0) arena.give(line, Order{.kind = OrderKind::hold});
    arena.run(seconds(2));
    std::vector<Vec2> before;
    for (const EntityId id : line) before.push_back(arena[id].position);
    arena.give(crowd, move_to(52, 24));
    ASSERT_TRUE(arena.run_until(seconds(40), [&] { return arena.idle(crowd); }));
    for (std::size_t member = 0; member < line.size(); ++member)
      EXPECT_EQ(arena[line[member]].position, before[member]);
    for (const EntityId id : crowd) EXPECT_GT(arena[id].position.x, 40_tiles);
  }
}

TEST(Crowds, AnEnemyLineAcrossAPassHolds) {
  Arena arena;
  arena.paint({28, 0, 34, 21});
  arena.paint({28, 27, 34, 48});
  const Group crowd = arena.add(0, "worker", 200, {5, 16, 20, 31});
  for (i32 file = 0; file < 9; ++file) arena.add(1, "worker", place(31, 21.34 + file * 0.665));
  arena.give(crowd, move_to(52, 24));
  arena.run(seconds(40));
  for (const EntityId id : crowd) EXPECT_LT(arena[id].position.x, 31_tiles);
}

TEST(Crowds, NoJamAmongFriendsLasts) {
  for (const bool plugged : {false, true}) {
    Arena arena(100, 48);
    arena.paint({35, 0, 65, 24});
    arena.paint({35, 25, 65, 48});
    const Group west = arena.add(0, "tank", 60, {20, 20, 28, 28});
    const Group east = arena.add(0, "tank", 60, {72, 20, 80, 28});
    if (plugged) arena.give({arena.add(0, "tank", place(50, 24.5))}, Order{.kind = OrderKind::hold});
    arena.give(west, move_to(88, 24));
    arena.give(east, move_to(12, 24));
    ASSERT_TRUE(arena.run_until(seconds(400), [&] { return arena.idle(joined(west, east)); }));
    for (const EntityId id : west) EXPECT_GT(arena[id].position.x, 75_tiles);
    for (const EntityId id : east) EXPECT_LT(arena[id].position.x, 25_tiles);
  }
}

TEST(Crowds, ALargeGroupFilesThroughRoomsWithNarrowDoors) {
  Arena arena(97, 97);
  Random random(1);
  for (i32 wall = 16; wall < 96; wall += 16) {
    arena.paint({wall, 0, wall + 1, 97});
    arena.paint({0, wall, 97, wall + 1});
  }
  for (i32 wall = 16; wall < 96; wall += 16) {
    for (i32 room = 0; room < 96; room += 16) {
      arena.map.at({wall, room + random.between(1, 15)}) = Terrain::grass;
      arena.map.at({room + random.between(1, 15), wall}) = Terrain::grass;
    }
  }
  const Group tanks = arena.add(0, "tank", 600, {2, 2, 32, 32});
  arena.give(tanks, move_to(72, 72));
  ASSERT_TRUE(arena.run_until(seconds(400), [&] { return arena.idle(tanks); }));
  for (const EntityId id : tanks) EXPECT_LT(arena.tiles_from(id, place(72, 72)), 30);
}

TEST(Crowds, WalkersBackOutOfABayOfEnemies) {
  Arena arena(100, 64);
  const Group workers = arena.add(0, "worker", 6, {20, 30, 23, 33});
  for (const TileRect& wall : {TileRect{50, 26, 51, 38}, {45, 25, 51, 26}, {45, 38, 51, 39}}) {
    arena.add(1, "worker", wall.width() * wall.height() * 3 / 2, wall);
  }
  arena.give(workers, move_to(80, 32));
  ASSERT_TRUE(arena.run_until(seconds(240), [&] { return arena.idle(workers); }));
  for (const EntityId id : workers) EXPECT_LT(arena.tiles_from(id, place(80, 32)), 4);
}

TEST(Crowds, APileSpreadsOutAndComesToRest) {
  Arena arena;
  arena.add(0, "tank", 300, {30, 24, 31, 25});
  arena.run(seconds(20));
  const World& world = arena.world();
  EXPECT_EQ(std::ranges::count(world.entities.moved, Step{}), world.rows());
  for (Row a = 0; a < 300; ++a) {
    for (Row b = 0; b < a; ++b)
      ASSERT_FALSE(within(world.entities.position[a], world.entities.position[b], Fixed::ratio(63, 100)));
  }
}

}  // namespace
}  // namespace muster::sim
