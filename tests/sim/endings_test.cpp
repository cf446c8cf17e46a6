#include <gtest/gtest.h>

#include "sim/data/error.hpp"
#include "tests/sim/arena.hpp"

namespace muster::sim {
namespace {

/// Seats in the corners, on the teams given.
struct Skirmish : Arena {
  explicit Skirmish(std::initializer_list<Team> teams) {
    map.starts = {{10, 10}, {54, 38}, {54, 10}, {10, 38}};
    setup.mode = Mode::skirmish;
    for (const Team team : teams)
      setup.seats.push_back({.name = "Player", .team = team, .start = static_cast<u8>(setup.seats.size())});
  }
};

TEST(Start, ASkirmishBeginsWithABaseThatMines) {
  Skirmish game({0, 1});
  game.map.objects = {{.type = "ore", .at = {2, 9}, .ore = 70},
                      {.type = "tank", .at = {30, 5}, .seat = 1},
                      {.type = "tank", .at = {30, 9}, .seat = 3}};
  EXPECT_EQ(game[game.all(1, "headquarters").at(0)].position, place(54, 38));
  EXPECT_EQ(game.all(0, "worker").size(), 8U);
  EXPECT_EQ(game.world().unit_count(), 19);
  game.run(seconds(30));
  EXPECT_EQ(game.ore(0), 370);
}

TEST(Start, ABattleBeginsWithArmiesOnlyAndIsRefusedIfTheyDoNotFit) {
  Skirmish battle({0, 1});
  battle.setup.mode = Mode::battle;
  battle.setup.army_size = 101;
  battle.map.objects = {{.type = "ore", .at = {2, 9}}};
  EXPECT_EQ(battle.all(0, "tank").size() + battle.all(0, "brawler").size(), 101U);
  EXPECT_EQ(battle.world().tree.items().size(), 202U);
  battle.setup.army_size = 2000;
  EXPECT_THROW(Simulation(battle.build().setup), DataError);
}

TEST(Endings, ATeamWinsWhenEveryEnemyHasLostItsBaseOrGivenUp) {
  Skirmish game({3, 5, 3, 5});
  game.map.objects = {{.type = "turret", .at = {58, 30}, .seat = 1}};
  game.map.triggers.push_back(
      {.at = seconds(25), .actions = {{.kind = ActionKind::damage, .area = {53, 37, 55, 39}, .amount = 9999}}});
  game.run(seconds(26));
  EXPECT_TRUE(game.view(0).is_defeated(1));
  EXPECT_EQ(game.world().seats.entities[1], 0);
  EXPECT_FALSE(game.world().over());
  game.send(3, Surrender{});
  game.run(seconds(20));
  EXPECT_EQ(game.world().winner(), 3);

  const History& history = game.world().history;
  ASSERT_EQ(row_count(history), 4U * 4U) << "at 0, 10 and 20 seconds, and at the end";
  EXPECT_EQ(history.units[4 + 1], 9);
  EXPECT_EQ(history.army_value[4 + 1], 20);
  EXPECT_EQ(history.units[12 + 1], 0);
}

TEST(Endings, GivingUpTogetherIsADraw) {
  Skirmish game({0, 1});
  game.send(0, Surrender{});
  game.send(1, Surrender{});
  game.run(1);
  EXPECT_TRUE(game.world().over());
  EXPECT_EQ(game.world().winner(), std::nullopt);
}

TEST(Endings, HistoryStaysBoundedInALongMatch) {
  Arena arena(8, 8);
  arena.add(0, "worker", place(4, 4));
  arena.run(seconds(3000));
  EXPECT_EQ(row_count(arena.world().history), 151U);
}

TEST(Triggers, ACrateGoesToTheFirstWhoReachesIt) {
  Skirmish game({0, 1});
  game.map.objects = {{.type = "crate", .at = {40, 30}, .name = "box"}};
  game.map.triggers = {{.when = TriggerKind::entered,
                        .area = {39, 29, 42, 32},
                        .actions = {{.kind = ActionKind::grant, .amount = 150},
                                    {.kind = ActionKind::remove, .object = "box"},
                                    {.kind = ActionKind::message, .text = "Found"}}}};
  game.give(game.all(1, "scout"), Order{.kind = OrderKind::move, .to = place(40.5, 30.5)});
  game.run(seconds(10));
  EXPECT_EQ(game.ore(0), 300);
  EXPECT_EQ(game.ore(1), 450);
  EXPECT_TRUE(game.all(neutral_seat, "crate").empty());
  const Event message = game.events(EventKind::message).at(0);
  EXPECT_EQ(message.value, 2);
  EXPECT_TRUE(game.view(1).may_learn_of(message));
  EXPECT_FALSE(game.view(0).may_learn_of(message));
}

TEST(Triggers, AHazardHarmsAgainAndAgain) {
  Arena arena;
  const EntityId tank = arena.add(0, "tank", place(10, 10));
  const TileRect pit{8, 8, 12, 12};
  arena.map.triggers = {{.when = TriggerKind::entered,
                         .area = pit,
                         .repeat = seconds(1),
                         .actions = {{.kind = ActionKind::damage, .area = pit, .amount = 10}}}};
  arena.run(seconds(5));
  EXPECT_EQ(arena[tank].health, 110);
}

TEST(Triggers, TimeSpawnsAndRevealsForAWhile) {
  Skirmish game({0, 1});
  game.map.triggers = {
      {.at = seconds(2),
       .actions = {{.kind = ActionKind::spawn, .seat = 1, .type = "tank", .area = {50, 4, 56, 10}, .amount = 5},
                   {.kind = ActionKind::reveal, .seat = 0, .area = {50, 4, 56, 10}, .duration = seconds(3)}}}};
  game.run(seconds(2) - 1);
  EXPECT_TRUE(game.all(1, "tank").empty());
  game.run(seconds(1));
  ASSERT_EQ(game.all(1, "tank").size(), 5U);
  EXPECT_TRUE(game.view(0).find(game.all(1, "tank")[0]));
  game.run(seconds(3));
  EXPECT_FALSE(game.view(0).find(game.all(1, "tank")[0]));
}

TEST(Triggers, AChainWaitsForEachStepAndCountsOnlyWhatIsOwned) {
  Skirmish game({0, 1});
  const auto grant = [](i32 ore) { return std::vector<TriggerAction>{{.kind = ActionKind::grant, .amount = ore}}; };
  game.map.triggers = {
      {.when = TriggerKind::owns, .type = "worker", .amount = 9, .actions = grant(1000), .name = "hired"},
      {.at = seconds(5), .actions = grant(1), .after = "hired"},
      {.when = TriggerKind::mined, .amount = 1, .actions = grant(50), .after = "hired"}};
  EXPECT_EQ(parse_map(write_map(game.map), "map").triggers, game.map.triggers);
  game.run(seconds(10));
  EXPECT_EQ(game.ore(0), 300);
  game.give(game.all(1, "headquarters"), Produce{.type = type_id("worker")});
  ASSERT_TRUE(game.run_until(seconds(20), [&] { return game.ore(1) > 1000; }));
  EXPECT_EQ(game.all(1, "worker").size(), 9U);
  game.run(seconds(5) - 1);
  EXPECT_EQ(game.ore(0), 300);
  game.run(1);
  EXPECT_EQ(game.ore(0), 301);
}

TEST(Cheats, WorkOnlyWhereTheSetupAllowsThem) {
  for (const bool allowed : {false, true}) {
    Skirmish game({0, 1});
    game.setup.cheats = allowed;
    game.send(0, Cheat{.kind = CheatKind::ore, .amount = 700});
    game.send(0, Cheat{CheatKind::spawn, 1, type_id("tank"), 30, place(32, 10)});
    game.send(0, Cheat{.kind = CheatKind::reveal, .amount = 60});
    game.run(10);
    EXPECT_EQ(game.ore(0), allowed ? 1000 : 300);
    EXPECT_EQ(game.all(1, "tank").size(), allowed ? 30U : 0U);
    EXPECT_EQ(game.view(0).find(game.all(1, "headquarters").at(0)).has_value(), allowed);
    game.send(0, Cheat{.kind = CheatKind::destroy, .amount = 6, .at = place(32, 10)});
    game.send(0, Cheat{.kind = CheatKind::win, .amount = 1});
    game.run(1);
    EXPECT_TRUE(game.all(1, "tank").empty());
    EXPECT_EQ(game.world().winner() == 0, allowed);
  }
}

TEST(Cheats, ThoseOutOfRangeAreRefused) {
  Skirmish game({0, 1});
  game.setup.cheats = true;
  const std::vector<Cheat> cheats{{CheatKind::ore, 2, 0, 1},
                                  {CheatKind::ore, 0, 0, -5},
                                  {CheatKind::spawn, 0, 200, 1},
                                  {CheatKind::spawn, 0, 0, 1'000'000},
                                  {CheatKind::destroy, 0, 0, 1, place(-9, 3000)}};
  for (const Cheat& cheat : cheats) game.send(0, cheat);
  game.run(1);
  EXPECT_EQ(game.events(EventKind::refused).size(), cheats.size());
}

TEST(Triggers, DestroyingAnObjectCanWinTheMatch) {
  Skirmish game({0, 1});
  game.map.objects = {{.type = "boulder", .at = {30, 24}, .name = "idol"},
                      {.type = "heavy", .at = {36, 24}, .seat = 1}};
  game.map.triggers = {{.when = TriggerKind::destroyed, .object = "idol", .actions = {{.kind = ActionKind::win}}}};
  game.give(game.all(1, "heavy"), Order{.kind = OrderKind::attack, .target = game.all(neutral_seat, "boulder").at(0)});
  ASSERT_TRUE(game.run_until(seconds(40), [&] { return game.world().over(); }));
  EXPECT_EQ(game.world().winner(), 1);
}

}  // namespace
}  // namespace muster::sim
