#include <fmt/format.h>

#include "sim/data/map_faults.hpp"
#include "sim/data/moving_ai.hpp"
#include "sim/data/settle.hpp"
#include "sim/data/survey.hpp"
#include "sim/data/toml_value.hpp"
#include "sim/data/walking_distances.hpp"
#include "tests/sim/bad_input.hpp"
#include "tests/sim/map_support.hpp"

namespace muster::sim::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr std::string_view small_map_text = R"(format = 1
name = "Vallée \"nord\""
author = "Somebody"
description = "Two\nlines"
width = 8
height = 3

starts = [
  [1, 1],
  [6, 2],
]

objects = [
  { type = "ore", at = [0, 0], ore = 70 },
  { type = "tank", at = [2, 2], seat = 1, name = "boss" },
]

# Open: . grass, d dirt, s sand, r rock. Blocked: W water, C cliff, F forest.
terrain = '''
..dsrWCF
.......d
s.......
'''

[[trigger]]
when = "time"
at = 1.033
repeat = 60
actions = [
  { do = "spawn", type = "scout", amount = 3, area = [0, 1, 4, 3], seat = 0 },
  { do = "message", text = "Help is here" },
  { do = "reveal", area = [0, 0, 8, 3], duration = 2.5 },
]

[[trigger]]
when = "entered"
area = [4, 1, 6, 3]
by = 1
actions = [
  { do = "grant", amount = 50 },
  { do = "damage", amount = 9, area = [4, 1, 5, 2] },
  { do = "remove", object = "boss" },
]

[[trigger]]
when = "destroyed"
object = "boss"
actions = [
  { do = "win" },
]
)";

constexpr std::string_view grid_text = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";
constexpr std::string_view grid_rows_text =
    "version 1\n0\tmy maps/a.map\t4\t2\t0\t0\t2\t1\t2.41421356\n3 a.map 4 2 3 1 1 0 7\n";

Map read_map_text(std::string_view text) { return parse_map(text, "file"); }
Map read_grid_text(std::string_view text) { return parse_moving_ai_map(text, "file"); }
std::vector<PathQuery> read_grid_rows(std::string_view text) {
  return parse_moving_ai_scenario(text, "file", read_grid_text(grid_text));
}

Map settled(Map map) {
  const std::vector<Terrain> before = map.terrain;
  settle(map);
  EXPECT_EQ(map.terrain, before);
  return map;
}

TEST(MapFile, ReadsEveryPart) {
  const Map map = read_map_text(small_map_text);
  EXPECT_EQ(map.name, "Vallée \"nord\"");
  EXPECT_EQ(map.at({5, 0}), Terrain::water);
  EXPECT_EQ(map.at({0, 2}), Terrain::sand);
  EXPECT_THAT(map.starts, ElementsAre(Tile{1, 1}, Tile{6, 2}));
  EXPECT_THAT(map.objects,
              ElementsAre(MapObject{"ore", {0, 0}, neutral_seat, 70}, MapObject{"tank", {2, 2}, 1, {}, "boss"}));
  ASSERT_EQ(map.triggers.size(), 3U);
  EXPECT_EQ(map.triggers[0].at, 31U);
  EXPECT_EQ(map.triggers[0].actions[2],
            (TriggerAction{.kind = ActionKind::reveal, .area = {0, 0, 8, 3}, .duration = 75}));
  EXPECT_EQ(map.triggers[1].by, 1);
}

TEST(MapFile, IsWrittenAsItWasRead) { EXPECT_EQ(write_map(read_map_text(small_map_text)), small_map_text); }

TEST(MapFile, KeepsEveryTimeAndText) {
  Map map = read_map_text(small_map_text);
  map.description = std::string(1000, '.') + "'''\"\"\" [a] = \\ \t\x01 # 地图";
  for (Tick tick = 0; tick < 2 * ticks_per_second; ++tick)
    map.triggers.push_back({.at = tick, .repeat = max_trigger_time - tick});
  EXPECT_EQ(read_map_text(write_map(map)), map);
}

/// Maps of every kind of part, with texts and numbers at and past their limits.
class MapScribbler {
 public:
  explicit MapScribbler(u64 seed) : random_(seed) {}

  Map scribble() {
    Map map{text(max_title_length), text(max_title_length), text(max_description_length), 9, random_.between(1, 3)};
    map.bounds().for_each([&](Tile) { map.terrain.push_back(static_cast<Terrain>(random_.below(terrain_kinds))); });
    for (i32 count = random_.between(0, 2); count > 0; --count) map.starts.push_back({count, 0});
    for (i32 count = random_.between(0, 2); count > 0; --count) {
      map.objects.push_back({name(), {count, 0}, seat().value_or(neutral_seat), amount(), name()});
    }
    for (i32 count = random_.between(0, 3); count > 0; --count) map.triggers.push_back(trigger(map));
    return map;
  }

 private:
  std::string text(std::size_t longest) {
    using namespace std::string_view_literals;
    constexpr std::array pieces{"a"sv,      " "sv,      "."sv,      "a.b"sv,    "'"sv,     "'''"sv,  R"(")"sv,
                                R"(\)"sv,   "\n"sv,     "\r"sv,     "\t"sv,     "\0"sv,    "\x7f"sv, "\x1b"sv,
                                "#"sv,      "="sv,      "["sv,      "{}"sv,     "é"sv,     "地"sv,   "🙂"sv,
                                "\u0085"sv, "\u00a0"sv, "\u2028"sv, "\u3000"sv, "\ufeff"sv};
    const std::size_t length = random_.below(4) == 0 ? longest - 3 : random_.below(12);
    std::string text;
    while (text.size() < length) text += pieces[random_.below(pieces.size())];
    if (random_.below(40) == 0) text += random_.below(2) == 0 ? "\xe9" : "spill";
    return text;
  }
  std::string name() { return text(max_name_length); }
  i32 amount() { return random_.between(0, 30); }
  Tick ticks() { return random_.below(10) == 0 ? 0 : random_.below(max_trigger_time); }
  std::optional<Seat> seat() {
    return random_.below(2) == 0 ? std::nullopt : std::optional{static_cast<Seat>(random_.below(max_seats))};
  }

  TriggerAction action(const std::string& object) {
    constexpr TileRect area{1, 0, 4, 1};
    switch (const auto kind = static_cast<ActionKind>(random_.below(8))) {
      case ActionKind::spawn: return {.kind = kind, .seat = seat(), .type = name(), .area = area, .amount = amount()};
      case ActionKind::message: return {.kind = kind, .seat = seat(), .text = text(max_message_length)};
      case ActionKind::reveal: return {.kind = kind, .seat = seat(), .area = area, .duration = ticks()};
      case ActionKind::grant: return {.kind = kind, .seat = seat(), .amount = amount()};
      case ActionKind::damage: return {.kind = kind, .area = area, .amount = amount()};
      case ActionKind::remove: return {.kind = kind, .object = object};
      case ActionKind::goal: return {.kind = kind, .seat = seat(), .text = text(max_message_length), .area = area};
      case ActionKind::win: break;
    }
    return {.kind = ActionKind::win, .seat = seat()};
  }

  Trigger trigger(const Map& map) {
    using enum TriggerKind;
    const std::string object = map.objects.empty() ? "" : map.objects[0].name;
    Trigger made{.when = static_cast<TriggerKind>(random_.below(5)), .name = name()};
    if (!map.triggers.empty()) made.after = map.triggers[0].name;
    if (made.when == TriggerKind::time) made.at = ticks();
    if (made.when == entered) made.area = map.bounds();
    if (made.when == destroyed) made.object = object;
    if (made.when != destroyed) made.repeat = ticks();
    if (made.when == owns) made.type = name();
    if (made.when >= owns) made.amount = amount();
    if (made.when >= owns || made.when == entered) made.by = seat();
    for (i32 count = random_.between(0, 2); count > 0; --count) made.actions.push_back(action(object));
    return made;
  }

  Random random_;
};

TEST(MapFile, KeepsAnyMapThatHasNoFault) {
  i32 faultless = 0;
  for (u64 seed = 0; seed < 1000; ++seed) {
    const Map map = MapScribbler(seed).scribble();
    if (find_fault(map)) continue;
    ++faultless;
    const std::string text = write_map(map);
    ASSERT_EQ(refusal_of([&] { EXPECT_TRUE(read_map_text(text) == map) << text; }), "") << text;
  }
  EXPECT_THAT(faultless, testing::AllOf(testing::Gt(400), testing::Lt(900)));
}

TEST(MapFile, BlamesTheLetterForASlipInALongRow) {
  std::string text = write_map(terrain_where(200, 1, [](Tile) { return false; }));
  text[text.rfind('.')] = '=';
  EXPECT_THAT(refusal_of([&] { read_map_text(text); }), HasSubstr("unknown terrain letter \"=\" in column 200"));
}

TEST(MapFile, HoldsTheLargestMap) {
  Map map = terrain_where(max_map_side, max_map_side, [](Tile tile) { return tile.x == tile.y; });
  map.objects.resize(max_map_objects, {std::string(max_name_length, 'o'), {1000, 1000}, 15, max_amount});
  for (std::size_t index = 0; index < max_map_objects; ++index) map.objects[index].name = std::to_string(index);
  const TriggerAction spawn{.kind = ActionKind::spawn, .seat = 1, .type = "tank", .area = map.bounds(), .amount = 1};
  map.triggers.resize(max_triggers, {.when = TriggerKind::entered,
                                     .area = map.bounds(),
                                     .by = 1,
                                     .repeat = 1,
                                     .actions = std::vector(max_map_actions / max_triggers, spawn)});
  EXPECT_TRUE(read_map_text(write_map(map)) == map);
}

TEST(MapFile, NamesTheLineAndCauseOfEachMistake) {
  expect_refusals(
      small_map_text,
      {{"format = 1", "format = 2", "format 2 needs a newer Muster"},
       {"author", "auther", "unknown key \"auther\"; the keys here are format, name, author"},
       {"\"Somebody\"", "7", "`author` must be text in quotes"},
       {"width = 8", "width = 1025", "`width` must be a whole number from 1 to 1024"},
       {"width = 8", "width = '8'", "without quotes"},
       {"width = 8", "width = 8.5", "`width` must be a whole number"},
       {"width = 8", "", "`width` is missing", -4},
       {"width = 8", "width 8", "expected '='"},
       {"[6, 2]", "[8, 2]", "the start at [8, 2] is off the map, which is 8 by 3"},
       {"[6, 2]", "[6]", "each of `starts` must be [x, y]"},
       {"[1, 1]", "[6, 2]", "two starts are at [6, 2]"},
       {"at = [0, 0]", "at = [0, -1]", "the object at [0, -1] is off the map"},
       {"seat = 1", "seat = 16", "`seat` must be a whole number from 0 to 15"},
       {"ore = 70", "name = \"boss\"", "two objects are called \"boss\"", 1},
       {".......d", "......d", "this row is too short: it has 7 tiles, but the width is 8"},
       {".......d", ".......dd", "this row is too long"},
       {".......d", "...?...d", "unknown terrain letter \"?\" in column 4; the letters are . d s r W C F"},
       {".......d", "…....d", "unknown terrain letter \"…\" in column 1"},
       {"é", "\xe9", "this is not UTF-8"},
       {"format", "\xff\xfe", "this is UTF-16; save the file as UTF-8"},
       {"[1, 1]", std::string(250'000, ','), "the file has more than the limit of 250000 values"},
       {"s.......\n", "", "the terrain ends after 2 rows, but the height is 3", -1},
       {"s.......\n", "s.......\n........\n", "more rows than the height of 3", 1},
       {"\"time\"", "\"noon\"", "`when` must be one of time, entered, destroyed, owns, mined, not \"noon\""},
       {"at = 1.033", "at = nan", "`at` must be from 0 to 28800 seconds"},
       {"repeat = 60", "by = 1", "unknown key \"by\""},
       {"amount = 3", "amount = 10001", "the amount must be from 1 to 10000"},
       {"[0, 0, 8, 3]", "[0, 0, 9, 3]", "the area [0, 0, 9, 3] reaches off the map"},
       {"[4, 1, 6, 3]", "[4, 1, 4, 3]", "the area [4, 1, 4, 3] is empty", -2},
       {"object = \"boss\" }", "object = \"bass\" }", "no object is called \"bass\""},
       {"{ do = \"win\" },", fmt::format("{}", fmt::join(std::vector<std::string>(257, "{ do = \"win\" }"), ",")),
        "`actions` must be a list of at most 256, not 257", -1},
       {"author", fmt::format("{}", fmt::join(std::vector<std::string>(200'000, "a"), ".")), "dots"},
       {"\"Somebody\"", std::string(100'000, '['), "depth"}},
      read_map_text);
  EXPECT_EQ(refusal_of([] { read_map_text(std::string(max_toml_size + 1, ' ')); }),
            "file: larger than the limit of 4 MiB");
}

TEST(MapFile, IsCheckedAgainstTheRules) {
  const auto problems_with = [](const MapObject& object) {
    Map map = read_map_text(small_map_text);
    map.objects.push_back(object);
    return texts_of(standard_survey(map).problems);
  };
  EXPECT_THAT(problems_with({"dragon"}), ElementsAre("object 2: the rules have no type called \"dragon\""));
  EXPECT_THAT(problems_with({"ore", {7, 0}}), ElementsAre(HasSubstr("reaches off the map")));
  EXPECT_THAT(problems_with({"ore", {}, 1}), ElementsAre(HasSubstr("only a unit or a building can have a seat")));
  EXPECT_THAT(problems_with({"tank", {}, 1, 5}), ElementsAre(HasSubstr("only a deposit can hold ore")));
}

TEST(MovingAi, ReadsAndWritesTerrain) {
  using enum Terrain;
  const Map map = read_grid_text(grid_text);
  EXPECT_THAT(map.terrain, ElementsAre(grass, dirt, sand, cliff, cliff, forest, water, grass));
  EXPECT_EQ(write_moving_ai_map(read_map_text(write_map(map))), "type octile\nheight 2\nwidth 4\nmap\n...@\n@TW.\n");
}

TEST(MovingAi, ReadsRows) {
  EXPECT_THAT(read_grid_rows(grid_rows_text),
              ElementsAre(PathQuery{{0, 0}, {2, 1}, 2'414'213}, PathQuery{{3, 1}, {1, 0}, 7'000'000}));
}

TEST(MovingAi, NamesTheLineAndCauseOfEachMistake) {
  expect_refusals(grid_text,
                  {{"type octile", "type hex", "must begin with `type octile`, not \"type hex\""},
                   {"\nheight", "\rheight", R"(not "type octile\rheight 2")"},
                   {"height 2", "height 99999999999", "the height must be a whole number from 1 to 1024"},
                   {"width 4", "depth 4", "expected `height H`, `width W` or `map`, not \"depth 4\""},
                   {"width 4\n", "", "both `height` and `width` must come before `map`"},
                   {"map\n.GS@\nOTW.\n", "", "the file ends before the line `map`", -1},
                   {"OTW.", "OTx.", "unknown terrain letter \"x\" in column 3"},
                   {"OTW.", "OTW", "this row is too short"}},
                  read_grid_text);
  expect_refusals(grid_rows_text,
                  {{"version 1", "version 2", "must begin with `version 1`"},
                   {" 1 0 7", "", "this row has 6 of the 9 fields"},
                   {"4 2 3", "5 2 3", "but the map is 4 by 2"},
                   {"4 2 3", "4 2 4", "the start's x must be a whole number from 0 to 3"},
                   {"2.41421356", "2,4", "the length must be a number"}},
                  read_grid_rows);
}

TEST(MapFiles, ReadAlikeFromAnyEditor) {
  for (const std::string& text : as_saved_elsewhere(small_map_text))
    EXPECT_EQ(read_map_text(text), read_map_text(small_map_text));
  for (const std::string& text : as_saved_elsewhere(grid_text))
    EXPECT_EQ(read_grid_text(text), read_grid_text(grid_text));
  for (const std::string& text : as_saved_elsewhere(grid_rows_text))
    EXPECT_EQ(read_grid_rows(text), read_grid_rows(grid_rows_text));
}

TEST(MapFiles, SurviveDamage) {
  const Rules rules = parse_rules(standard_rules_text(), "rules");
  expect_survives_damage(std::string(small_map_text), 3000, [&](const std::string& text) {
    const Map map = read_map_text(text);
    EXPECT_EQ(read_map_text(write_map(map)), map);
    survey(map, rules);
  });
  expect_survives_damage(std::string(grid_text), 2000, [](const std::string& text) { settled(read_grid_text(text)); });
  expect_survives_damage(std::string(grid_rows_text), 2000, read_grid_rows);
}

TEST(Settle, GivesOpenGroundSixteenEqualStartsWithTheFirstFourFarApart) {
  const MapSurvey report = standard_survey(settled(terrain_where(256, 256, [](Tile) { return false; })));
  EXPECT_THAT(report.problems, IsEmpty());
  ASSERT_EQ(report.starts.size(), 16U);
  for (const StartSurvey& start : report.starts) EXPECT_EQ(start.home_ore, report.starts[0].home_ore);
  for (std::size_t a = 0; a < 4; ++a) {
    for (std::size_t b = 0; b < a; ++b) EXPECT_GT(report.starts[a].walks[b], a == 1 ? 300 : 200);
  }
}

TEST(Settle, KeepsToWhatWideUnitsCanReachInTheLargestRegion) {
  const Map map =
      settled(terrain_where(200, 60, [](Tile tile) { return tile.x == 40 || (tile.x == 160 && tile.y != 30); }));
  ASSERT_GE(map.starts.size(), 4U);
  for (const Tile start : map.starts) EXPECT_TRUE(start.x > 40 && start.x < 160);
}

TEST(Settle, SealsNoPassageOfAMaze) {
  const Map map = settled(terrain_where(
      90, 90, [](Tile tile) { return tile.y % 9 == 8 && (tile.y % 2 == 0 ? tile.x >= 8 : tile.x < 82); }));
  ASSERT_GE(map.starts.size(), 4U);
  EXPECT_THAT(standard_survey(map).problems, IsEmpty());

  Passability ground(map);
  for (const MapObject& deposit : map.objects) ground.set_blocked(TileRect::square(deposit.at, 2), true);
  for (const Tile start : map.starts) ground.set_blocked(TileRect::square(start - Tile{2, 2}, 4), true);
  WalkingDistances walk(ground, Girth::wide);
  walk.add_sources({0, 0, 1, 1});
  EXPECT_NE(walk.at({0, 87}), WalkingDistances::unreachable);
}

TEST(Settle, GivesTinyMapsWhateverStartsFit) {
  const auto starts_on = [](i32 width, i32 height, bool blocked = false) {
    return settled(terrain_where(width, height, [&](Tile) { return blocked; })).starts.size();
  };
  EXPECT_GE(starts_on(20, 10), 2U);
  EXPECT_GE(starts_on(30, 1), 2U);
  EXPECT_EQ(starts_on(1, 1), 1U);
  EXPECT_EQ(starts_on(9, 9, true), 0U);
}

}  // namespace
}  // namespace muster::sim::test
