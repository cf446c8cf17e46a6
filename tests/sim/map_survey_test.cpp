#include <gmock/gmock.h>

#include "sim/data/map_faults.hpp"
#include "sim/data/symmetry.hpp"
#include "tests/sim/map_support.hpp"

namespace muster::sim::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// Two starts with a deposit each, and a wall between them with a gap of `gap` tiles.
Map walled_map(i32 gap, i32 height = 12) {
  Map map = terrain_where(41, height, [&](Tile tile) { return tile.x == 20 && (tile.y < 5 || tile.y >= 5 + gap); });
  map.starts = {{8, 6}, {33, 6}};
  map.objects = {{"ore", {0, 5}}, {"ore", {39, 5}}};
  return map;
}

TEST(Survey, MeasuresWalksAndOre) {
  Map map = walled_map(2);
  map.objects[0].ore = 900;
  map.objects[1].ore = 100;
  const MapSurvey report = standard_survey(map);
  EXPECT_EQ(report.open_tiles, 41 * 12 - 10);
  EXPECT_THAT(report.starts[0].walks, ElementsAre(0, 24));
  EXPECT_EQ(report.deposits[1].first_to_arrive, 1);
  EXPECT_EQ(report.deposits[1].walk, 5);
  EXPECT_EQ(report.deposits[1].rival_walk, 30);
  EXPECT_THAT(report.problems, IsEmpty());
  EXPECT_THAT(texts_of(report.warnings), Contains("start 1 at [33, 6] has 100 ore at home, but start 0 has 900"));
}

TEST(Survey, KnowsWhoGetsWhereFirst) {
  const std::vector<u8> first = standard_survey(walled_map(2)).first_to_arrive;
  EXPECT_THAT(std::span(first).subspan(5 * 41 + 19, 3), ElementsAre(0, reached_by_several, 1));
  EXPECT_THAT(std::span(first).subspan(19, 3), ElementsAre(0, reached_by_none, 1));
}

TEST(Survey, FindsWhatMakesAMapUnplayable) {
  EXPECT_THAT(standard_survey(walled_map(0)).problems, ElementsAre(Finding{FindingKind::start_cut_off, {33, 6}, 1}));
  Map map = walled_map(2);
  map.objects = {{"boulder", {19, 5}}, {"ore", {0, 0}}, {"crate", {20, 0}}};
  map.starts[1] = {40, 6};
  EXPECT_THAT(texts_of(standard_survey(map).problems),
              ElementsAre(HasSubstr("the crate at [20, 0] is on blocked ground"),
                          "start 1 at [40, 6] has no room for a base", "start 1 at [40, 6] can reach no ore"));
  map.starts[1] = {50, 3};
  EXPECT_EQ(standard_survey(map).problems.at(0).place, (Tile{40, 3}));
  map.starts.clear();
  EXPECT_THAT(texts_of(standard_survey(map).problems), Contains(HasSubstr("at least 2 starts")));
}

TEST(Survey, PointsAtGapsTooNarrowForHeavies) {
  EXPECT_THAT(standard_survey(walled_map(1)).warnings,
              ElementsAre(Finding{FindingKind::gap_stops_heavies, {20, 5}, 1}));
  Map map = walled_map(1, 40);
  map.at({20, 38}) = map.at({20, 39}) = Terrain::grass;
  EXPECT_THAT(texts_of(standard_survey(map).warnings),
              ElementsAre("the gap at [20, 5] is too narrow: units two tiles wide walk 78 tiles from start 0 to "
                          "start 1, and the rest 24"));
  map.at({20, 8}) = map.at({20, 9}) = Terrain::grass;
  EXPECT_THAT(standard_survey(map).warnings, IsEmpty());
}

TEST(Survey, PointsAtBlockedOre) {
  Map map = walled_map(2);
  TileRect{0, 8, 4, 12}.for_each(
      [&](Tile tile) { map.at(tile) = tile.x == 3 || tile.y == 8 ? Terrain::water : Terrain::sand; });
  map.objects.push_back({"ore", {0, 10}});
  EXPECT_THAT(standard_survey(map).warnings, ElementsAre(Finding{FindingKind::blocked_ore, {0, 10}}));
}

TEST(Symmetry, GivesTheImagesOfEachKindOfPlace) {
  constexpr TileRect bounds{0, 0, 10, 10};
  EXPECT_THAT(tile_images(Symmetry::quarter_turn, {1, 0}, bounds),
              ElementsAre(Tile{1, 0}, Tile{8, 9}, Tile{9, 1}, Tile{0, 8}));
  EXPECT_THAT(tile_images(Symmetry::rising_diagonal, {9, 0}, bounds), ElementsAre(Tile{9, 0}));
  EXPECT_THAT(footprint_images(Symmetry::both_axes, {4, 1}, 2, bounds), ElementsAre(Tile{4, 1}, Tile{4, 7}));
  EXPECT_THAT(area_images(Symmetry::falling_diagonal, {1, 2, 3, 7}, bounds),
              ElementsAre(TileRect{1, 2, 3, 7}, TileRect{2, 1, 7, 3}));
  EXPECT_EQ(turn_clockwise.tile({0, 0}, {0, 0, 5, 2}), (Tile{1, 0}));
  EXPECT_EQ(base_tiles(shipped_rules(), start_images(Symmetry::half_turn, {2, 3}, bounds)[1]),
            area_images(Symmetry::half_turn, base_tiles(shipped_rules(), {2, 3}), bounds)[1]);
}

TEST(Symmetry, IsDetectedInTerrainStartsAndObjects) {
  for (const Symmetry symmetry : symmetries) {
    Map map = terrain_where(31, needs_square(symmetry) ? 31 : 24, [](Tile) { return false; });
    for (const Tile tile : tile_images(symmetry, {1, 4}, map.bounds())) map.at(tile) = Terrain::water;
    for (const Tile tile : footprint_images(symmetry, {2, 7}, 2, map.bounds())) map.objects.push_back({"ore", tile});
    map.starts = start_images(symmetry, {5, 9}, map.bounds());
    EXPECT_EQ(symmetry_of(map, shipped_rules()), symmetry);

    std::array<Map, 3> lopsided{map, map, map};
    lopsided[0].at({1, 4}) = Terrain::sand;
    lopsided[1].objects[0].ore = 1;
    ++lopsided[2].starts[0].x;
    for (const Map& changed : lopsided) EXPECT_EQ(symmetry_of(changed, shipped_rules()), Symmetry::none);
  }
}

}  // namespace
}  // namespace muster::sim::test
