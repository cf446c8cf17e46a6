#include <gtest/gtest.h>

#include "sim/math/random.hpp"
#include "tests/sim/arena.hpp"

namespace muster::sim {
namespace {

TEST(Fog, GroundIsUnexploredThenVisibleThenExplored) {
  Arena arena;
  const EntityId scout = arena.add(0, "scout", place(5, 5));
  EXPECT_EQ(arena.view(0).visibility({5, 18}), Visibility::visible);
  EXPECT_EQ(arena.view(0).visibility({55, 40}), Visibility::unexplored);
  arena.give({scout}, Order{.kind = OrderKind::move, .to = place(58, 42)});
  arena.run(seconds(14));
  EXPECT_EQ(arena.view(0).visibility({5, 18}), Visibility::explored);
  EXPECT_EQ(arena.view(0).visibility({55, 40}), Visibility::visible);
  EXPECT_EQ(arena.view(0).visibility({60, 2}), Visibility::unexplored);
}

TEST(Fog, ACrowdSeesWhatItsMembersWouldSeeAlone) {
  constexpr std::array types{"worker", "scout", "tank"};
  Random random(3);
  Arena crowd;
  std::vector<TeamMask> expected(std::size_t{32} * 24);
  for (i32 member = 0; member < 60; ++member) {
    const auto seat = static_cast<Seat>(random.below(2));
    const char* const type = types[random.below(3)];
    const Vec2 at = place(random.between(1, 14), random.between(30, 40));
    crowd.add(seat, type, at);
    Arena alone;
    alone.add(seat, type, at);
    std::ranges::transform(expected, alone.world().fog.visible, expected.begin(), std::bit_or<TeamMask>{});
  }
  EXPECT_EQ(crowd.world().fog.visible, expected);
}

TEST(Fog, AlliesShareWhatTheySee) {
  Arena arena;
  arena.add(0, "worker", place(5, 5));
  arena.add(1, "worker", place(50, 40));
  const EntityId enemy = arena.add(2, "worker", place(54, 40));
  arena.setup.seats[1].team = 0;
  EXPECT_TRUE(arena.view(0).find(enemy));
  EXPECT_FALSE(arena.view(2).find(EntityId::of(0, 0, 1)));
}

TEST(Fog, ABuildingIsRememberedAsLastSeenUntilItsPlaceIsSeenAgain) {
  Arena arena;
  const EntityId worker = arena.add(0, "worker", place(44, 10));
  const EntityId depot = arena.add(1, "depot", place(50.5, 10.5));
  const EntityId unit = arena.add(1, "worker", place(48, 14));
  for (const i32 second : {8, 10}) {
    arena.map.triggers.push_back(
        {.at = seconds(second), .actions = {{.kind = ActionKind::damage, .area = {50, 10, 51, 11}, .amount = 700}}});
  }
  arena.give({worker}, Order{.kind = OrderKind::move, .to = place(25, 10)});
  arena.run(seconds(11));
  ASSERT_FALSE(arena.alive(depot));
  EXPECT_FALSE(arena.view(0).find(unit));
  const auto memory = arena.view(0).find(depot);
  ASSERT_TRUE(memory);
  EXPECT_TRUE(memory->remembered);
  EXPECT_EQ(memory->health, 1200);
  EXPECT_FALSE(arena.view(0).may_learn_of(arena.events(EventKind::died).at(0)));

  arena.give({worker}, Order{.kind = OrderKind::move, .to = place(44, 10)});
  arena.run(seconds(8));
  EXPECT_FALSE(arena.view(0).find(depot));
}

TEST(Fog, ArtilleryNeedsASpotter) {
  Arena arena;
  arena.add(0, "artillery", place(10, 10));
  const EntityId spotter = arena.add(0, "worker", place(10, 30));
  arena.add(1, "depot", place(25.5, 10.5));
  arena.run(seconds(3));
  EXPECT_TRUE(arena.events(EventKind::fired).empty());
  arena.give({spotter}, Order{.kind = OrderKind::move, .to = place(22, 16)});
  arena.run(seconds(7));
  EXPECT_FALSE(arena.events(EventKind::fired).empty());
}

TEST(Fog, AnAttackOrderHoldsForASecondAfterItsTargetVanishes) {
  for (Tick start = 0; start < seconds(1); start += 5) {
    for (const auto& [lag, holds] : {std::pair{seconds(1), true}, {seconds(2) + 6, false}}) {
      Arena arena;
      const EntityId tank = arena.add(0, "tank", place(10, 10));
      const EntityId prey = arena.add(1, "worker", place(20, 10));
      arena.give({tank}, Order{.kind = OrderKind::hold});
      arena.run(start);
      arena.give({prey}, Order{.kind = OrderKind::move, .to = place(60, 10)});
      ASSERT_TRUE(arena.run_until(seconds(5), [&] { return !arena.view(0).find(prey); }));
      arena.run(lag - 1);
      arena.give({tank}, Order{.kind = OrderKind::attack, .target = prey});
      arena.run(1);
      EXPECT_EQ(arena[tank].order, holds ? OrderKind::attack : OrderKind::hold);
      EXPECT_EQ(arena.last_refusal(), holds ? Refusal::none : Refusal::unseen_target);
    }
  }
}

TEST(Fog, AnEnemyLearnsNothingOfPlansOrOrders) {
  Arena arena;
  const EntityId worker = arena.add(0, "worker", place(10, 10));
  arena.add(1, "worker", place(13, 12));
  arena.grant(0, 500);
  arena.run(1);
  arena.give({worker}, Build{.type = type_id("generator"), .top_left = {15, 9}});
  arena.run(12);
  const PlayerView enemy = arena.view(1);
  EXPECT_FALSE(enemy.find(arena.all(0, "generator").at(0)));
  EXPECT_EQ(enemy.find(worker)->order, OrderKind::stop);
  EXPECT_TRUE(enemy.tasks(worker).empty());
  EXPECT_EQ(enemy.economy(0).ore, 0);
}

}  // namespace
}  // namespace muster::sim
