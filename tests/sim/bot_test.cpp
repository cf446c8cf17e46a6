#include <gtest/gtest.h>

#include <regex>

#include "sim/bot/bot_players.hpp"
#include "sim/data/scenario_builder.hpp"
#include "sim/simulation.hpp"
#include "sim/space/regions.hpp"

namespace muster::sim {
namespace {

constexpr Tick bot_minute = 60 * ticks_per_second;

/// Open ground with three fields of ore a side, and a low unit cap to keep the games quick.
ScenarioBuilder bot_plan(std::optional<BotLevel> first, std::optional<BotLevel> second) {
  ScenarioBuilder plan(std::make_shared<const Rules>(parse_rules(standard_rules_text(), "rules")), 96, 96);
  plan.map.starts = {{16, 16}, {80, 80}};
  plan.setup.mode = Mode::skirmish;
  plan.setup.seats = {{.name = "First", .bot = first}, {.name = "Second", .team = 1, .start = 1, .bot = second}};
  plan.setup.unit_cap = 200;
  for (const Tile field : {Tile{8, 8}, Tile{50, 6}, Tile{4, 52}}) {
    for (i32 i = 0; i < 5; ++i) {
      const Tile at{field.x + 3 * i, field.y};
      plan.map.objects.push_back({.type = "ore", .at = at});
      plan.map.objects.push_back({.type = "ore", .at = Tile{94, 94} - at});
    }
  }
  return plan;
}

void rewrite_rules(ScenarioBuilder& plan, const char* pattern, const char* replacement) {
  const std::string text = std::regex_replace(plan.setup.rules->text, std::regex(pattern), replacement);
  plan.setup.rules = std::make_shared<const Rules>(parse_rules(text, "rules"));
}

class BotTrial {
 public:
  explicit BotTrial(const ScenarioBuilder& plan) : simulation(plan.build().setup), bots(plan.setup) {}

  const World& world() const { return simulation.world(); }
  /// Of the first seat.
  i32 count(std::string_view type) const {
    i32 found = 0;
    world().for_each_of(0, trait::alive, [&](Row row) { found += world().type_of(row).name == type ? 1 : 0; });
    return found;
  }

  /// Or until the match is over.
  void play_until(Tick tick) {
    while (!world().over() && world().tick() < tick) {
      const std::vector<SeatCommand> turn = bots.commands_for(world());
      commands.append_range(turn);
      simulation.step(turn, executor);
    }
  }
  std::optional<Team> play_to_the_end() {
    play_until(30 * bot_minute);
    return world().winner();
  }

  SerialExecutor executor;
  Simulation simulation;
  BotPlayers bots;
  std::vector<SeatCommand> commands;
};

TEST(Bot, FindsAndBeatsTheEnemyInABattleWithFewCommands) {
  for (const i32 size : {1, 10, 300}) {
    ScenarioBuilder plan = bot_plan(BotLevel::normal, BotLevel::hard);
    plan.setup.mode = Mode::battle;
    plan.setup.army_size = size;
    BotTrial trial(plan);
    trial.play_until(5 * bot_minute);
    EXPECT_TRUE(trial.world().over()) << size;
    EXPECT_LT(trial.commands.size(), trial.world().tick() / 10) << size;
  }
}

TEST(Bot, FreesTheWeaponsOfAnArmyThatItInherits) {
  ScenarioBuilder plan = bot_plan(BotLevel::easy, std::nullopt);
  plan.setup.mode = Mode::battle;
  plan.setup.army_size = 2;
  BotTrial trial(plan);
  const std::vector<SeatCommand> orders{{0, Select{.slots = {0, 1}}}, {0, SetStance{.stance = Stance::hold_fire}}};
  trial.simulation.step(orders, trial.executor);
  ASSERT_EQ(trial.world().entities.stance[trial.world().slot_row(0, 0)], Stance::hold_fire);
  trial.play_until(2 * bot_minute);
  EXPECT_GT(trial.world().seats.kills[0], 0);
}

TEST(Bot, RepeatsItsCommandsForOneSeedOnly) {
  const auto commands_with = [](u64 seed) {
    ScenarioBuilder plan = bot_plan(BotLevel::hard, BotLevel::easy);
    plan.setup.seed = seed;
    BotTrial trial(plan);
    trial.play_until(2 * bot_minute);
    return trial.commands;
  };
  EXPECT_TRUE(commands_with(1) == commands_with(1));
  EXPECT_FALSE(commands_with(1) == commands_with(2));
}

TEST(Bot, ScoutsExpandsAndResearchesWithoutWallingAnythingIn) {
  ScenarioBuilder plan = bot_plan(BotLevel::hard, std::nullopt);
  plan.setup.unit_cap = 400;
  BotTrial trial(plan);
  trial.play_until(7 * bot_minute);
  EXPECT_NE(PlayerView(trial.world(), 0).visibility({80, 80}), Visibility::unexplored);
  EXPECT_GE(trial.count("headquarters") + trial.count("depot"), 3);
  EXPECT_GE(trial.count("factory"), 4);
  EXPECT_NE(trial.world().seats.upgrades[0], 0U);

  const Passability& ground = *trial.world().passability;
  const Regions regions(ground, Girth::narrow);
  const Region outside = regions.at({80, 60});
  ground.bounds().for_each([&](Tile tile) { ASSERT_TRUE(!ground.open(tile) || regions.at(tile) == outside); });
}

TEST(Bot, WinsFromAPositionThatItInheritsDespiteLag) {
  ScenarioBuilder plan = bot_plan(BotLevel::easy, BotLevel::easy);
  plan.setup.unit_cap = 1000;
  BotTrial trial(plan);
  trial.play_until(4 * bot_minute + 7);
  auto heirs = *trial.world().setup;
  heirs.seats[1].bot = BotLevel::hard;
  trial.bots = BotPlayers(heirs, ticks_per_second);
  EXPECT_EQ(trial.play_to_the_end(), 1);
}

TEST(Bot, ShootsThroughObstaclesToReachTheEnemy) {
  ScenarioBuilder plan = bot_plan(BotLevel::normal, std::nullopt);
  plan.paint({0, 64, 24, 66});
  plan.paint({28, 64, 96, 66});
  plan.map.objects.push_back({.type = "boulder", .at = {24, 64}});
  plan.map.objects.push_back({.type = "boulder", .at = {26, 64}});
  rewrite_rules(plan, R"(makes = \["gunship"\])", "");
  EXPECT_EQ(BotTrial(plan).play_to_the_end(), 0);
}

TEST(Bot, HuntsDownABuildingAcrossWater) {
  ScenarioBuilder plan = bot_plan(BotLevel::normal, std::nullopt);
  plan.paint({0, 66, 34, 96}, Terrain::water);
  plan.paint({2, 88, 8, 94}, Terrain::grass);
  plan.map.objects.push_back({.type = "generator", .at = {4, 90}, .seat = 1});
  EXPECT_EQ(BotTrial(plan).play_to_the_end(), 0);
}

TEST(Bot, CountersFlyersWhateverTheTypesAreCalled) {
  const auto flak_made_against = [](const std::string& enemy) {
    ScenarioBuilder plan = bot_plan(BotLevel::hard, std::nullopt);
    rewrite_rules(plan, "anti_air", "zebra");
    for (i32 i = 0; i < 30; ++i) plan.map.objects.push_back({.type = enemy, .at = {70 + i % 6, 70 + i / 6}, .seat = 1});
    BotTrial trial(plan);
    trial.play_until(5 * bot_minute);
    return trial.count("zebra");
  };
  EXPECT_GT(flak_made_against("gunship"), 3 * flak_made_against("tank"));
}

}  // namespace
}  // namespace muster::sim
