#include "sim/data/map_generator.hpp"

#include <set>

#include "sim/bot/bot_players.hpp"
#include "sim/data/symmetry.hpp"
#include "sim/math/random.hpp"
#include "sim/simulation.hpp"
#include "tests/sim/bad_input.hpp"
#include "tests/sim/map_support.hpp"

namespace muster::sim::test {
namespace {

using testing::IsEmpty;

TEST(MapGenerator, MakesTwoHundredFairMaps) {
  for (i32 index = 0; index < 200; ++index) {
    // Every count of seats at its smallest size and in every style, and then mostly the few that leave room to spare.
    const i32 seats = 2 + index % (index < 75 ? 15 : 5);
    const i32 size = smallest_map_size(seats) + (index < 15 ? 0 : index * 7 % (index < 75 ? 40 : 100));
    const Map map = generate_map({static_cast<u64>(index), size, seats, static_cast<MapStyle>(index / 15 % 5)});
    SCOPED_TRACE(map.author);
    const MapSurvey report = standard_survey(map);
    EXPECT_THAT(texts_of(report.problems), IsEmpty());
    EXPECT_THAT(texts_of(report.warnings), IsEmpty());
    ASSERT_EQ(std::ssize(report.starts), seats);
    EXPECT_EQ(map.bounds(), (TileRect{0, 0, size, size}));
    for (const StartSurvey& start : report.starts) {
      EXPECT_GE(start.home_ore, 7 * 5000);
      EXPECT_EQ(start.nearest_ore, report.starts[0].nearest_ore);
      EXPECT_THAT(start.walks, testing::Each(testing::Ne(std::nullopt)));
    }
    const i32 exact_images = seats % 4 == 0 ? 4 : 2 - seats % 2;
    EXPECT_GE(std::ssize(isometries_of(symmetry_of(map, shipped_rules()))), exact_images);
  }
}

TEST(MapGenerator, GivesTheSameBytesOnEveryPlatform) {
  const auto digest = [](const MapRecipe& recipe) {
    u64 sum = 0;
    for (const char letter : write_map(generate_map(recipe))) sum = scramble(sum + static_cast<u8>(letter));
    return sum;
  };
  EXPECT_EQ(digest({1, 160, 2}), 182639614696506972U);
  EXPECT_EQ(digest({2, 161, 3}), 6040818149288986554U);
  EXPECT_NE(generate_map({1, 96, 2, MapStyle::lakes}).terrain, generate_map({2, 96, 2, MapStyle::lakes}).terrain);
}

TEST(MapGenerator, GivesEachStyleItsGroundAndThingsToFightOver) {
  using enum Terrain;
  for (const auto& [style, terrain] : {std::pair{MapStyle::lakes, water},
                                       {MapStyle::rivers, water},
                                       {MapStyle::woodland, forest},
                                       {MapStyle::canyons, cliff},
                                       {MapStyle::islands, water}}) {
    const Map map = generate_map({3, usual_map_size(4), 4, style});
    SCOPED_TRACE(map.author);
    EXPECT_GT(std::ranges::count(map.terrain, terrain), std::ssize(map.terrain) / 20);
    std::set<std::string> kinds;
    for (const MapObject& object : map.objects) kinds.insert(object.ore ? "rich ore" : object.type);
    EXPECT_THAT(kinds, testing::IsSupersetOf({"ore", "rich ore", "crate"}));
    const StartSurvey start = standard_survey(map).starts[0];
    EXPECT_GE(start.nearest_ore - start.home_ore, 7 * 5000);
    EXPECT_EQ(parse_map(write_map(map), "file"), map);
  }
}

TEST(MapGenerator, RefusesWhatDoesNotFit) {
  EXPECT_EQ(refusal_of([] { generate_map({1, 100, 16}); }),
            "a size of 100 is too small for 16 seats, which need at least 184");
  EXPECT_EQ(refusal_of([] { generate_map({1, 1025, 2}); }),
            "a map may be at most 1024 by 1024 tiles, not 1025 by 1025");
  EXPECT_EQ(refusal_of([] { generate_map({1, 500, 1}); }), "a map can be generated for 2 to 16 seats, not 1");
}

TEST(MapGenerator, MakesAMapOnWhichBotsFinishAGame) {
  const auto setup = std::make_shared<const sim::Setup>(
      sim::Setup{.rules = std::make_shared<const Rules>(shipped_rules()),
                 .map = std::make_shared<const Map>(generate_map({5, 112, 2, MapStyle::canyons})),
                 .seats = {{.bot = BotLevel::hard}, {.team = 1, .start = 1, .bot = BotLevel::easy}},
                 .unit_cap = 100});
  Simulation simulation(setup);
  BotPlayers bots(*setup);
  SerialExecutor executor;
  const World& world = simulation.world();
  while (!world.over() && world.tick() < 30 * 60 * ticks_per_second)
    simulation.step(bots.commands_for(world), executor);
  EXPECT_TRUE(world.winner().has_value());
}

}  // namespace
}  // namespace muster::sim::test
