#include <gtest/gtest.h>

#include <cmath>

#include "tests/sim/arena.hpp"

namespace muster::sim {
namespace {

std::shared_ptr<const Rules> shipped_rules() {
  return std::make_shared<const Rules>(parse_rules(standard_rules_text(), "standard"));
}

/// Returns a unit that stays put and never shoots.
EntityId add_dummy(Arena& arena, Seat seat, std::string_view type, Vec2 at) {
  const EntityId dummy = arena.add(seat, type, at);
  arena.send(seat, Select{.selection = 7, .slots = {dummy.slot()}});
  arena.send(seat, SetStance{7, Stance::hold_fire});
  return dummy;
}

TEST(Combat, TheLargerArmyFindsTheSmallerAndWins) {
  Arena arena;
  const Group many = arena.add(0, "tank", 20, {4, 20, 9, 25});
  arena.add(1, "brawler", 8, {50, 20, 54, 24});
  arena.give(many, Order{.kind = OrderKind::attack_move, .to = place(55, 22)});
  ASSERT_TRUE(arena.run_until(seconds(60), [&] { return arena.world().over(); }));
  EXPECT_EQ(arena.world().winner(), 0);
  EXPECT_EQ(arena.world().seats.kills[0], 8);
  EXPECT_EQ(arena.world().seats.losses[1], 8);
}

TEST(Combat, ArmourDecidesWhatGetsThrough) {
  for (const auto& [victim, damage] : {std::pair{"tank", 24}, {"brawler", 14}}) {
    Arena arena;
    arena.add(0, "tank", place(10, 10));
    const EntityId dummy = add_dummy(arena, 1, victim, place(15, 10));
    const i32 health = arena[dummy].health;
    ASSERT_TRUE(arena.run_until(seconds(2), [&] { return arena[dummy].health != health; }));
    EXPECT_EQ(health - arena[dummy].health, damage) << victim;
  }
}

TEST(Combat, AHandicapWeakensOnlyItsOwnSeat) {
  Arena arena;
  const EntityId weak = arena.add(0, "tank", place(10, 10));
  const EntityId strong = arena.add(1, "tank", place(15, 10));
  arena.setup.seats[0].handicap = 50;
  const i32 health = arena[weak].health;
  ASSERT_TRUE(
      arena.run_until(seconds(2), [&] { return arena[weak].health != health && arena[strong].health != health; }));
  EXPECT_EQ(health - arena[weak].health, 24);
  EXPECT_EQ(health - arena[strong].health, 12);
  const auto load = [&](Seat seat) { return arena.world().stats_of(seat, type_id("worker")).carry; };
  EXPECT_EQ(load(0), load(1) / 2);
}

TEST(Combat, ShellsTakeTimeAndSplashOnlyEnemies) {
  Arena arena;
  const EntityId gun = arena.add(0, "artillery", place(10, 10));
  const EntityId spotter = add_dummy(arena, 0, "tank", place(22, 9));
  const EntityId hit = arena.add(1, "worker", place(22, 10));
  const EntityId grazed = arena.add(1, "worker", place(23, 10.5));
  const EntityId missed = arena.add(1, "worker", place(26, 10));
  arena.give({gun}, Order{.kind = OrderKind::attack, .target = hit});
  arena.run(seconds(1));
  EXPECT_EQ(row_count(arena.world().shots), 1U);
  EXPECT_EQ(arena[hit].health, 50);
  arena.run(seconds(1));
  EXPECT_EQ(arena[hit].health, 10);
  EXPECT_GT(arena[grazed].health, 10);
  EXPECT_LE(arena[grazed].health, 30);
  EXPECT_EQ(arena[missed].health, 50);
  EXPECT_EQ(arena[spotter].health, 160);
}

TEST(Combat, ArtilleryBacksAwayFromWhatIsTooClose) {
  Arena arena;
  const EntityId gun = arena.add(0, "artillery", place(10, 10));
  const EntityId near = arena.add(1, "worker", place(13, 10));
  arena.give({gun}, Order{.kind = OrderKind::attack, .target = near});
  ASSERT_TRUE(arena.run_until(seconds(10), [&] { return !arena.alive(near); }));
  for (const Event& shot : arena.events(EventKind::fired)) EXPECT_GT(distance(shot.at, shot.to), Fixed::ratio(47, 10));
}

TEST(Combat, AnAttackMoveWalksPastWalls) {
  Arena arena;
  const Group brawlers = arena.add(0, "brawler", 9, {4, 20, 7, 23});
  arena.add(1, "wall", 16, {30, 4, 31, 20});
  arena.give(brawlers, Order{.kind = OrderKind::attack_move, .to = place(58, 21)});
  EXPECT_TRUE(arena.run_until(seconds(22), [&] { return arena.idle(brawlers); }));
  EXPECT_TRUE(arena.events(EventKind::fired).empty());
}

TEST(Combat, OnlyWeaponsThatReachTheAirHitGunships) {
  for (const auto& [shooter, hits] :
       {std::pair{"tank", false}, {"brawler", false}, {"anti_air", true}, {"turret", true}}) {
    Arena arena;
    arena.add(0, shooter, place(10, 10));
    const EntityId gunship = add_dummy(arena, 1, "gunship", place(14, 10));
    arena.run(seconds(2));
    EXPECT_EQ(arena[gunship].health < 150, hits) << shooter;
  }
}

TEST(Combat, ATurretFiresSidewaysWhileItsHullDrivesOn) {
  Arena arena;
  const EntityId tank = arena.add(0, "tank", place(10, 10));
  const EntityId dummy = add_dummy(arena, 1, "heavy", place(16, 15));
  arena.give({tank}, Order{.kind = OrderKind::move, .to = place(40, 10)});
  arena.run(70);
  EXPECT_EQ(arena[tank].facing, Angle{0});
  EXPECT_NEAR(arena[tank].aim.raw, Angle::full_turn / 4.0, Angle::full_turn / 32.0);
  EXPECT_LT(arena[dummy].health, 1100);
  EXPECT_NEAR(tiles_of(arena[tank].position.x), 10 + 2.6 * 70 / 30, 0.05);
}

TEST(Combat, ATurretToldToShootOutOfRangeStillDefendsItself) {
  Arena arena;
  const EntityId turret = arena.add(0, "turret", place(10, 10));
  const EntityId far = arena.add(1, "worker", place(21, 10));
  const EntityId near = arena.add(1, "worker", place(10, 15));
  arena.give({turret}, Order{.kind = OrderKind::attack, .target = far});
  arena.run(seconds(10));
  EXPECT_FALSE(arena.alive(near));
}

TEST(Combat, StancesDecideHowFarAnIdleUnitGoes) {
  for (const auto& [stance, kills] :
       {std::pair{Stance::aggressive, true}, {Stance::defensive, false}, {Stance::hold_fire, false}}) {
    Arena arena;
    const EntityId brawler = arena.add(0, "brawler", place(10, 10));
    const EntityId worker = arena.add(1, "worker", place(18, 10));
    arena.give({brawler}, SetStance{.stance = stance});
    arena.run(seconds(12));
    EXPECT_EQ(!arena.alive(worker), kills);
    EXPECT_LT(arena.tiles_from(brawler, place(10, 10)), 0.01) << "it returns to its post";
  }
}

TEST(Combat, AnAttackerFollowsItsTargetRoundAWall) {
  Arena arena;
  arena.paint({30, 0, 32, 40});
  const EntityId brawler = arena.add(0, "brawler", place(26, 5));
  add_dummy(arena, 0, "scout", place(29, 8));
  const EntityId prey = arena.add(1, "worker", place(35, 5));
  arena.give({brawler}, Order{.kind = OrderKind::attack, .target = prey});
  arena.give({prey}, Order{.kind = OrderKind::move, .to = place(40, 12)});
  EXPECT_TRUE(arena.run_until(seconds(40), [&] { return !arena.alive(prey); }));
  EXPECT_TRUE(arena.run_until(seconds(1), [&] { return arena.idle({brawler}); }));
}

TEST(Combat, AnEnemyAcrossWaterDoesNotHoldUpAnAttackMove) {
  Arena arena;
  arena.paint({0, 12, 64, 14}, Terrain::water);
  const Group brawlers = arena.add(0, "brawler", 9, {4, 8, 7, 11});
  arena.add(1, "worker", place(30, 15));
  arena.give(brawlers, Order{.kind = OrderKind::attack_move, .to = place(58, 8)});
  ASSERT_TRUE(arena.run_until(seconds(22), [&] { return arena.idle(brawlers); }));
  for (const EntityId id : brawlers) EXPECT_LT(arena.tiles_from(id, place(58, 8)), 4);
}

TEST(Combat, IdleUnitsDoNotSetOffForADistantFord) {
  Arena arena;
  arena.paint({30, 0, 33, 44}, Terrain::water);
  const EntityId brawler = arena.add(0, "brawler", place(28, 5));
  arena.add(1, "worker", place(35, 5));
  EXPECT_FALSE(arena.run_until(seconds(10), [&] { return !arena.idle({brawler}); }));
  EXPECT_EQ(arena[brawler].position, place(28, 5));
}

TEST(Combat, BrawlersFlowRoundTheirFrontRank) {
  Arena arena;
  const Group brawlers = arena.add(0, "brawler", 30, {10, 22, 20, 25});
  const EntityId base = arena.add(1, "headquarters", place(26, 24));
  arena.give(brawlers, Order{.kind = OrderKind::attack, .target = base});
  arena.run(seconds(11));
  const auto striking = std::ranges::count_if(
      brawlers, [&](EntityId id) { return (arena.world().entities.gait[arena.world().find(id)] & gait::firing) != 0; });
  EXPECT_GE(striking, 22) << "one side has room for 7";
}

TEST(Combat, ShootingABoulderOpensTheWay) {
  Arena arena;
  arena.paint({30, 0, 32, 20});
  arena.paint({30, 22, 32, 48});
  const Group tanks = arena.add(0, "tank", 4, {22, 20, 24, 22});
  const EntityId boulder = arena.add_neutral("boulder", place(31, 21));
  arena.run(seconds(2));
  EXPECT_EQ(arena[boulder].health, 800) << "nobody shoots it unasked";
  arena.give(tanks, Order{.kind = OrderKind::attack, .target = boulder});
  ASSERT_TRUE(arena.run_until(seconds(20), [&] { return !arena.alive(boulder); }));
  arena.give(tanks, Order{.kind = OrderKind::move, .to = place(50, 21)});
  arena.run(seconds(15));
  for (const EntityId id : tanks) EXPECT_LT(arena.tiles_from(id, place(50, 21)), 3);
}

TEST(Fairness, MirroredDuelsDraw) {
  const auto rules = shipped_rules();
  for (const EntityType& type : rules->types) {
    if (!type.weapon || type.category != Category::unit) continue;
    for (const Vec2 offset : {place(9, 0), place(0, -9), place(-7.25, 5.5), place(3, 8)}) {
      Arena arena(64, 48, rules);
      const Vec2 centre = place(20, 22);
      const EntityId first = arena.add(0, type.name, centre + offset);
      const EntityId second = arena.add(1, type.name, centre - offset);
      arena.give({first}, Order{.kind = OrderKind::attack_move, .to = centre - offset});
      arena.give({second}, Order{.kind = OrderKind::attack_move, .to = centre + offset});
      ASSERT_TRUE(arena.run_until(seconds(180), [&] { return arena.world().over(); })) << type.name;
      EXPECT_EQ(arena.world().winner(), std::nullopt) << type.name;
    }
  }
}

TEST(Fairness, TheSeedDecidesABattleOfOneLayout) {
  for (const char* type : {"tank", "brawler"}) {
    std::array<i32, 2> wins{};
    for (u64 seed = 0; seed < 100; ++seed) {
      Arena arena;
      arena.setup.seed = seed;
      const Group left = arena.add(0, type, 20, {14, 20, 20, 28});
      const Group right = arena.add(1, type, 20, {44, 20, 50, 28});
      arena.give(left, Order{.kind = OrderKind::attack_move, .to = place(47, 24)});
      arena.give(right, Order{.kind = OrderKind::attack_move, .to = place(17, 24)});
      if (arena.run_until(seconds(90), [&] { return arena.world().winner().has_value(); }))
        ++wins[*arena.world().winner()];
    }
    EXPECT_GE(wins[0] + wins[1], 70) << type;
    EXPECT_NEAR(wins[0], wins[1], 3 * std::sqrt(wins[0] + wins[1])) << type;
  }
}

TEST(Fairness, NoSeatOrSideWinsMirroredBattlesBeyondChance) {
  i32 decided = 0;
  i32 first_seat_wins = 0;
  i32 first_side_wins = 0;
  for (i32 battle = 0; battle < 200; ++battle) {
    Arena arena(48, 48);
    arena.setup.seed = battle;
    const auto first_side_seat = static_cast<Seat>(battle % 2);
    // Left against right, or top against bottom; each as a reflection and as a half turn.
    const auto rect = [&](i32 side, TileRect area) {
      if (side == 1) area = {48 - area.right, area.top, 48 - area.left, area.bottom};
      if (side == 1 && battle / 4 % 2 == 1) area = {area.left, 48 - area.bottom, area.right, 48 - area.top};
      return battle / 2 % 2 == 0 ? area : TileRect{area.top, area.left, area.bottom, area.right};
    };
    const i32 count = 8 + battle / 8;
    const i32 top = 17 + battle / 8 % 5;
    std::array<Group, 2> armies;
    for (const i32 side : {0, 1}) {
      const auto seat = static_cast<Seat>(first_side_seat ^ side);
      armies[side] = arena.add(seat, "brawler", count, rect(side, {10, top, 14, top + 9}));
      std::ranges::copy(arena.add(seat, "tank", count, rect(side, {5, top, 9, top + 9})),
                        std::back_inserter(armies[side]));
    }
    for (const i32 side : {0, 1}) {
      arena.give(armies[side],
                 Order{.kind = OrderKind::patrol, .to = rect(1 - side, {8, top + 4, 9, top + 5}).box().centre()});
    }
    arena.run_until(seconds(120), [&] { return arena.world().over(); });
    if (!arena.world().winner()) continue;
    ++decided;
    first_seat_wins += arena.world().winner() == 0 ? 1 : 0;
    first_side_wins += arena.world().winner() == first_side_seat ? 1 : 0;
  }
  ASSERT_GE(decided, 160);
  // Three standard deviations of as many coin tosses.
  const double chance = 1.5 * std::sqrt(decided);
  EXPECT_NEAR(first_seat_wins, decided / 2.0, chance);
  EXPECT_NEAR(first_side_wins, decided / 2.0, chance);
  RecordProperty("decided", decided);
  RecordProperty("first_seat_wins", first_seat_wins);
  RecordProperty("first_side_wins", first_side_wins);
}

}  // namespace
}  // namespace muster::sim
