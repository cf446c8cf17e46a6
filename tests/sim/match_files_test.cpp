#include <fmt/format.h>

#include <array>

#include "sim/data/scenario.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/compression.hpp"
#include "sim/record/packing.hpp"
#include "tests/sim/bad_input.hpp"

namespace muster::sim::test {
namespace {

constexpr std::string_view small_rules_text = R"(format = 1
armours = ["light", "heavy"]

[start]
building = "base"
units = [{ type = "digger", count = 2 }]

[battle]
army = [{ type = "gunner" }]

[[damage]]
name = "bullet"
percent = { heavy = 35 }

[[building]]
name = "base"
health = 900
sight = 9
footprint = 3
makes = ["digger", "gunner"]
researches = ["second"]

[[unit]]
name = "digger"
health = 50
sight = 8
radius = 0.25
speed = 3
worker = { carry = 10, mining_time = 0.5 }
makes = ["base"]

[[unit]]
name = "gunner"
health = 60
armour = "heavy"
sight = 7.5
radius = 0.9
speed = 7.5
turn = 360
needs = ["base"]
weapon = { damage = 6, kind = "bullet", range = 4, reload = 0.7, hits = ["air"] }

[[upgrade]]
name = "first"
stat = "range"
percent = 10
types = ["gunner"]

[[upgrade]]
name = "second"
after = ["first"]
stat = "carry"
percent = 20
types = ["digger"]
)";

constexpr std::string_view small_scenario_text = R"(map = "field"
seed = 7

[[army]]
seat = 0
unit = "gunner"
count = 20
area = [1, 2, 10.5, 12]

[[army]]
seat = 2
unit = "base"
count = 1
area = [20, 2, 30, 12]
stance = "hold_fire"

[[order]]
tick = 9
army = 0
kind = "attack"
target = 1
queued = true

[[order]]
tick = 0
army = 0
kind = "move"
to = [15.5, 3.25]
line_end = [15, 9]
)";

Rules read_rules_text(std::string_view text) { return parse_rules(text, "file"); }

Map field_map() {
  return {.name = "field",
          .width = 32,
          .height = 16,
          .terrain = std::vector(512, Terrain::grass),
          .starts = {{4, 8}, {28, 8}}};
}

Setup field_skirmish(const Map& map = field_map()) {
  return {.rules = std::make_shared<const Rules>(read_rules_text(small_rules_text)),
          .map = std::make_shared<const Map>(map),
          .seats = {{"Zoë", 0, 0, 3}, {"Bot", 5, 1, 4, BotLevel::hard}}};
}

Scenario read_scenario_text(std::string_view text) {
  const Setup field = field_skirmish();
  const auto load_map = [&](const std::string& name) {
    return name == "field" ? field.map : throw DataError("no such map");
  };
  return parse_scenario(text, "file", {load_map, [&](const std::optional<std::string>&) { return field.rules; }});
}

TEST(RulesFile, IsReadIntoTicksAndTiles) {
  const Rules rules = read_rules_text(small_rules_text);
  EXPECT_EQ(rules.text, small_rules_text);
  EXPECT_THAT(rules.damage_kinds[0].percent, testing::ElementsAre(100, 35));
  EXPECT_THAT(rules.types[0].makes, testing::ElementsAre(1, 2));
  EXPECT_EQ(rules.types[0].radius, Fixed::ratio(3, 2));
  EXPECT_EQ(rules.types[1].worker->mining_time, 15);
  const EntityType& gunner = rules.types[*rules.find_type("gunner")];
  EXPECT_EQ(gunner.speed, max_unit_speed);
  EXPECT_EQ(gunner.radius, max_unit_radius);
  EXPECT_EQ(gunner.turn_rate, 65'536 / ticks_per_second);
  EXPECT_EQ(gunner.weapon->reload, 21);
  EXPECT_TRUE(gunner.weapon->hits_air && !gunner.weapon->hits_ground);
  EXPECT_EQ(rules.upgrades[*rules.find_upgrade("second")].after, 1U);
  EXPECT_EQ(rules.find_type("tank"), std::nullopt);
}

TEST(RulesFile, NamesTheLineAndCauseOfEachMistake) {
  std::string many_types;
  for (i32 type = 0; type < max_types - 2; ++type) many_types += fmt::format("[[prop]]\nname = \"{}\"\n", type);
  expect_refusals(small_rules_text,
                  {{R"(["light", "heavy"])", "[]", "at least one kind of armour"},
                   {R"(building = "base")", R"(building = "digger")", "\"digger\" is not a building"},
                   {R"([{ type = "gunner" }])", "[]", "must list at least one unit"},
                   {"heavy = 35", "soft = 35", "unknown key \"soft\"; the keys here are light, heavy"},
                   {"health = 900", "health = 0", "`health` must be a whole number from 1 to 1000000"},
                   {"health = 900", "", "`health` is missing", -2},
                   {"sight = 9", "speed = 9", "unknown key \"speed\""},
                   {"footprint = 3", "footprint = 7", "from 1 to 6"},
                   {R"(["digger", "gunner"])", R"(["base"])", "\"base\" is not a unit"},
                   {R"(["digger", "gunner"])", R"(["digger", "digger"])", "\"digger\" is listed twice"},
                   {R"(["second"])", R"(["third"])", "must be one of first, second, not \"third\""},
                   {"radius = 0.25", "radius = 0.2", "`radius` must be a number from 0.25 to 0.9"},
                   {"speed = 3", "speed = 0", "`speed` must be a number from 0.25 to 7.5"},
                   {"speed = 3", "speed = 1e300", "`speed` must be a number"},
                   {"speed = 3", "flies = true\nspeed = 3", "a worker cannot fly"},
                   {R"(name = "gunner")", R"(name = "base")", "the name \"base\" is used twice"},
                   {R"(needs = ["base"])", R"(makes = ["base"])", "only a unit with `worker` can make buildings"},
                   {"reload = 0.7", "reload = 0.001", "`reload` must be from 0.033 to 600 seconds"},
                   {"range = 4", "range = 4, min_range = 4", "`min_range` must be less than `range`"},
                   {R"(["air"])", "[]", "`hits` must list ground, air or both"},
                   {R"(after = ["first"])", R"(after = ["second"])", "only upgrades that are listed before"},
                   {"[[upgrade]]", many_types + "[[upgrade]]", "at most 255 types", 2 * (max_types - 3)}},
                  read_rules_text);
}

TEST(ScenarioFile, GivesASetupAndOrdersByTick) {
  const Scenario scenario = read_scenario_text(small_scenario_text);
  EXPECT_EQ(scenario.setup->mode, Mode::scenario);
  EXPECT_EQ(scenario.setup->seed, 7U);
  ASSERT_EQ(scenario.setup->seats.size(), 3U);
  EXPECT_EQ(scenario.setup->seats[2].team, 2);
  EXPECT_EQ(scenario.setup->armies[0], (Army{0, 2, 20, {{1_tiles, 2_tiles}, {Fixed::ratio(21, 2), 12_tiles}}}));
  ASSERT_EQ(scenario.orders.size(), 3U);
  EXPECT_EQ(scenario.orders[0].stance, Stance::hold_fire);
  EXPECT_EQ(scenario.orders[1].order, (Order{.kind = OrderKind::move,
                                             .to = {Fixed::ratio(31, 2), Fixed::ratio(13, 4)},
                                             .line_end = Vec2{15_tiles, 9_tiles}}));
  EXPECT_EQ(scenario.orders[2].order, (Order{.kind = OrderKind::attack, .queued = true}));
  EXPECT_EQ(scenario.orders[2].target_army, 1U);
}

TEST(ScenarioFile, NamesTheLineAndCauseOfEachMistake) {
  expect_refusals(small_scenario_text,
                  {{"\"field\"", "\"swamp\"", "no such map"},
                   {"seed = 7", "sed = 7", "unknown key \"sed\""},
                   {"seat = 2", "seat = 16", "`seat` must be a whole number from 0 to 15"},
                   {"\"gunner\"", "\"dragon\"", "`unit` must be one of base, digger, gunner, not \"dragon\""},
                   {"count = 20", "count = 262145", "from 1 to 262144"},
                   {"count = 1\n", "count = 262144\n", "pass the limit of 262144 entities"},
                   {"[1, 2, 10.5, 12]", "[1, 2, 10.5, 17]", "bottom of `area` must be a number from 0 to 16"},
                   {"[1, 2, 10.5, 12]", "[11, 2, 10.5, 12]", "`area` ends before it begins"},
                   {"tick = 9", "tick = -1", "`tick` must be a whole number from 0"},
                   {"army = 0", "army = 2", "`army` must be a whole number from 0 to 1"},
                   {"army = 0", "army = [0, 1]", "these armies are of different seats"},
                   {"army = 0", "army = [0, 0]", "an army is listed twice"},
                   {"army = 0", "army = []", "at least one army"},
                   {"\"attack\"", "\"dance\"", "`kind` must be one of stop, move, attack_move"},
                   {"target = 1", "", "`target` is missing", -4},
                   {"queued = true", "queued = 1", "`queued` must be true or false"},
                   {"to = [15.5, 3.25]", "target = 1", "this kind of order takes no `target`"},
                   {"to = [15.5, 3.25]", "", "`to` is missing; it must be [x, y]", -4}},
                  read_scenario_text);
}

TEST(MatchFiles, ReadAlikeFromAnyEditor) {
  for (const std::string& text : as_saved_elsewhere(small_rules_text))
    EXPECT_EQ(read_rules_text(text).upgrades[1].percent, 20);
  for (const std::string& text : as_saved_elsewhere(small_scenario_text)) {
    EXPECT_EQ(read_scenario_text(text).setup->armies, read_scenario_text(small_scenario_text).setup->armies);
  }
}

TEST(MatchFiles, SurviveDamage) {
  expect_survives_damage(std::string(small_rules_text), 2000, read_rules_text);
  expect_survives_damage(std::string(small_scenario_text), 1000, read_scenario_text);
}

TEST(Validation, RefusesPartsThatDoNotFit) {
  const auto expect_refusal = [](const std::string& cause, const auto& change) {
    sim::Setup setup = field_skirmish();
    change(setup);
    EXPECT_THAT(refusal_of([&] { validate(setup); }), testing::HasSubstr(cause));
  };
  const auto on_map = [](const auto& change) {
    return [change](auto& setup) {
      Map map = field_map();
      change(map);
      setup = field_skirmish(map);
    };
  };
  EXPECT_EQ(refusal_of([] { validate(field_skirmish()); }), "");
  expect_refusal("from 1 to 16 seats, not 17", [](auto& setup) { setup.seats.resize(17); });
  expect_refusal("has 2 starts, too few for 3 seats", [](auto& setup) { setup.seats.resize(3); });
  expect_refusal("a team must be from 0 to 15", [](auto& setup) { setup.seats[0].team = 16; });
  expect_refusal("two seats share start 0", [](auto& setup) { setup.seats[1].start = 0; });
  expect_refusal("has no start 2", [](auto& setup) { setup.seats[1].start = 2; });
  expect_refusal("the unit cap", [](auto& setup) { setup.unit_cap = 0; });
  expect_refusal("at least one unit a seat", [](auto& setup) { setup.mode = Mode::battle; });
  expect_refusal("past the limit of 262144", [](auto& setup) { setup.mode = Mode::battle, setup.army_size = 131'073; });
  expect_refusal("army 0: the match has no seat 2", [](auto& setup) { setup.armies = {{2, 1, 1}}; });
  expect_refusal("army 0: its type", [](auto& setup) { setup.armies = {{0, 3, 1}}; });
  expect_refusal("army 0: its area is off the map",
                 [](auto& setup) { setup.armies = {{0, 1, 1, Box::around({}, 1_tiles)}}; });
  expect_refusal("the terrain does not fill it", on_map([](Map& map) { map.terrain.pop_back(); }));
  expect_refusal("object 0: the rules have no type called \"ore\"", on_map([](Map& map) { map.objects = {{"ore"}}; }));
}

std::vector<SeatCommand> one_of_each_command() {
  const Vec2 far{1000_tiles, -half_tile};
  return {{0, Select{3, 100'000, {1, 2, 3, 900, 901}}},
          {0, Select{4, 5, {7, 9, 11, 13, 15, 17, 18, 20}}},
          {15, Order{7, OrderKind::patrol, true, true, far, -far, EntityId{0xffff'ffff}}},
          {1, Build{1, 9, {-5, 1023}, true}},
          {2, Produce{1, 254, 200}},
          {3, Research{2, 31}},
          {4, Cancel{EntityId::of(4, 5, 6), 3}},
          {5, SetRepeat{1, true}},
          {6, SetStance{0, Stance::hold_fire}},
          {7, GiveOre{2, -70'000}},
          {255, Surrender{}}};
}

std::size_t packed_size(const Command& command) { return pack_commands(std::vector<SeatCommand>{{0, command}}).size(); }

TEST(Codec, KeepsEveryCommand) {
  EXPECT_EQ(unpack_commands(pack_commands(one_of_each_command())), one_of_each_command());
  EXPECT_TRUE(pack_commands({}).empty());
}

TEST(Codec, KeepsAnyListOfSlots) {
  Random random(2);
  for (int trial = 0; trial < 500; ++trial) {
    Select select;
    u32 slot = trial % 3 == 0 ? 0xffff'fff0 : random.below(300);
    const i32 least_step = trial % 2 == 0 ? 1 : -2;
    for (u32 left = random.below(40); left > 0; --left)
      select.slots.push_back(slot += random.between(least_step, 1 + trial % 40));
    const std::vector<SeatCommand> commands{{0, select}};
    ASSERT_EQ(unpack_commands(pack_commands(commands)), commands);
  }
}

TEST(Codec, SendsSelectionsAndOrdersBriefly) {
  Select everyone;
  for (u32 slot = 0; slot < 100'000; ++slot) everyone.slots.push_back(slot);
  Select every_other = everyone;
  std::erase_if(every_other.slots, [](u32 slot) { return slot % 2 == 0; });
  EXPECT_LE(packed_size(everyone), 16U);
  EXPECT_LE(packed_size(every_other), 100'000U / 8 + 16);
  EXPECT_LE(packed_size(Order{.kind = OrderKind::move, .to = {1000_tiles, 1000_tiles}}), 18U);
}

TEST(Codec, RefusesAFewBytesThatStandForTooMuch) {
  std::vector<u8> runs;
  Packer{runs}(0, 0xffff'ffffU);
  std::vector<u8> select;
  Packer{select}(0, 0, 0, 0, 0, runs);
  EXPECT_THAT(refusal_of([&] { unpack_commands(select); }), testing::HasSubstr("too many entities"));
  for (const u8 container : std::array<u8, 5>{0xdd, 0xdf, 0xc6, 0xdb, 0xc9}) {
    EXPECT_THROW(unpack_commands(std::vector<u8>{container, 0xff, 0xff, 0xff, 0xff}), DataError);
  }
  EXPECT_THAT(refusal_of([] { unpack_setup(compress(std::vector<u8>(20'000'000))); }), testing::HasSubstr("limit"));
}

TEST(Codec, KeepsASetup) {
  sim::Setup setup = field_skirmish();
  setup.seed = ~u64{0};
  setup.mode = Mode::battle;
  setup.army_size = 9;
  setup.unit_cap = 77;
  setup.armies = {{1, 2, 3, Box::around({5_tiles, 5_tiles}, half_tile)}};
  const sim::Setup copy = unpack_setup(pack_setup(setup));
  EXPECT_EQ(*copy.map, *setup.map);
  EXPECT_EQ(copy.rules->text, setup.rules->text);
  EXPECT_EQ(std::tie(copy.seed, copy.seats, copy.mode, copy.army_size, copy.armies, copy.unit_cap),
            std::tie(setup.seed, setup.seats, setup.mode, setup.army_size, setup.armies, setup.unit_cap));
}

TEST(Codec, SurvivesDamage) {
  expect_survives_damage(pack_commands(one_of_each_command()), 5000, unpack_commands);
  const std::vector<u8> packed = pack_setup(field_skirmish());
  expect_survives_damage(packed, 1000, unpack_setup);
  expect_survives_damage(decompress(packed, 10'000), 1000,
                         [](const std::vector<u8>& plain) { unpack_setup(compress(plain)); });
}

}  // namespace
}  // namespace muster::sim::test
