#include "render/renderer.hpp"

#include <gtest/gtest.h>

#include "app/bench/studio.hpp"
#include "sim/state/command_writer.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::render {
namespace {

/// Draws a sandbox into a corner of an offscreen window.
class Studio {
 public:
  static constexpr i32 side = 256;

  explicit Studio(const sim::SandboxPlan& plan) : sandbox(plan), renderer(sprites, *sandbox.world().setup) {}

  Image photograph(const sim::PlayerView& view, Point centre, float zoom, float blend = 1) {
    viewport = {centre, zoom, Point{side}};
    renderer.observe(view, sandbox.events(), viewport);
    return redraw(view, blend);
  }
  Image redraw(const sim::PlayerView& view, float blend) {
    renderer.draw(
        view,
        {.viewport = viewport, .screen = PixelSize{side}, .blend = blend, .patience = TerrainPass::Patience::all_pages},
        {});
    return read_screen(PixelSize{side});
  }
  sim::PlayerView all_seeing() const { return {sandbox.world(), std::nullopt}; }

  app::GlWindow window{app::Presence::offscreen};
  SpritePass sprites;
  sim::Sandbox sandbox;
  Renderer renderer;
  Viewport viewport;
};

/// The pixels that are close to `wanted`.
std::vector<Point> pixels_of_colour(const Image& image, Colour wanted) {
  std::vector<Point> found;
  sim::TileRect{0, 0, image.size.x, image.size.y}.for_each([&](sim::Tile pixel) {
    const Colour colour = image.at(pixel.x, pixel.y);
    if (std::abs(colour.r - wanted.r) + std::abs(colour.g - wanted.g) + std::abs(colour.b - wanted.b) < 60)
      found.emplace_back(pixel.x, pixel.y);
  });
  return found;
}

TEST(Renderer, PaintsTerrainWhereTheMapHasItAndDimsItUnderFog) {
  sim::SandboxPlan plan;
  sim::TileRect{48, 0, 96, 48}.for_each([&](sim::Tile tile) { plan.map.at(tile) = sim::Terrain::water; });
  sim::TileRect{0, 48, 48, 96}.for_each([&](sim::Tile tile) { plan.map.at(tile) = sim::Terrain::sand; });
  Studio studio{plan};
  const Image lit = studio.photograph(studio.all_seeing(), {48, 48}, 12);
  const Colour water = lit.at(230, 25);
  const Colour sand = lit.at(25, 230);
  const Colour grass = lit.at(25, 25);
  EXPECT_GT(water.b, water.r + 40);
  EXPECT_GT(sand.r, 160);
  EXPECT_GT(grass.g, grass.b + 20);

  for (int tick = 0; tick < sim::ticks_per_second; ++tick) studio.sandbox.step();
  EXPECT_LT(studio.photograph(studio.sandbox.view(), {48, 48}, 12).at(25, 230).r, sand.r / 2);
}

TEST(Renderer, DrawsEachSeatInItsColourNearAndFar) {
  Studio studio{{}};
  for (const float zoom : {4.0F, 32.0F}) {
    for (const sim::Seat seat : {sim::Seat{0}, sim::Seat{1}}) {
      const sim::Setup& setup = *studio.sandbox.world().setup;
      const Image image =
          studio.photograph(studio.all_seeing(), to_point(studio.sandbox.first("headquarters", seat).position), zoom);
      EXPECT_GT(pixels_of_colour(image, seat_colour(setup, seat)).size(), 100U);
      EXPECT_EQ(pixels_of_colour(image, seat_colour(setup, static_cast<sim::Seat>(1 - seat))).size(), 0U);
      EXPECT_EQ(pixels_of_colour(image, Colour::rgb(0xff00ff)).size(), 0U);
    }
  }
}

TEST(Renderer, MovesUnitsBetweenTicksWithoutUploadingThem) {
  sim::SandboxPlan plan;
  plan.map.objects = {{"tank", {40, 40}, 0}};
  Studio studio{plan};
  sim::CommandWriter writer{sim::CommandWriter::Author::person};
  writer.add(std::array{studio.sandbox.first("tank").id}, 0,
             sim::Order{.kind = sim::OrderKind::move, .to = to_vec2({60.5F, 40.5F})});
  studio.sandbox.step(writer.take());
  for (int tick = 0; tick < 45; ++tick) studio.sandbox.step();

  const sim::EntityView tank = studio.sandbox.first("tank");
  const auto middle_of_tank = [&](const Image& image) {
    const std::vector<Point> pixels = pixels_of_colour(image, seat_colour(*studio.sandbox.world().setup, 0));
    float sum = 0;
    for (const Point pixel : pixels) sum += pixel.x;
    return sum / static_cast<float>(pixels.size());
  };
  const float before = middle_of_tank(studio.photograph(studio.sandbox.view(), to_point(tank.position), 100, 0));
  const float after = middle_of_tank(studio.redraw(studio.sandbox.view(), 1));
  ASSERT_GT(tank.moved.x, sim::Fixed{});
  EXPECT_NEAR(after - before, 100 * to_float(tank.moved.x), 1);
  // Only the few patches of terrain.
  EXPECT_LE(studio.renderer.last_frame_cost().bytes_uploaded, sizeof(Rect) * 2 * 9);
}

TEST(Renderer, DrawsABattleInAFixedFewCalls) {
  sim::SandboxPlan plan;
  plan.setup.mode = sim::Mode::battle;
  plan.setup.army_size = 1000;
  Studio studio{plan};
  for (const float zoom : {2.0F, 20.0F}) {
    studio.photograph(studio.all_seeing(), {16, 16}, zoom);
    studio.redraw(studio.all_seeing(), 1);
    EXPECT_GE(studio.renderer.last_frame_cost().draw_calls, 2U);
    EXPECT_LE(studio.renderer.last_frame_cost().draw_calls, 12U);
  }
}

TEST(Renderer, AHurriedFrameStillCoversTheScreenAndLaterFramesFinishIt) {
  const app::GlWindow window{app::Presence::offscreen};
  DrawCost cost;
  const sim::Map map = sim::SandboxPlan{}.map;
  TerrainPass terrain{map, cost};
  const Viewport viewport{{48, 48}, 32, {1024, 512}};
  const auto paints = [&] {
    cost = {};
    terrain.prepare(viewport, 1024, TerrainPass::Patience::few_pages);
    return cost.draw_calls;
  };
  EXPECT_EQ(paints(), 1U);
  draw_to_screen({64, 32});
  terrain.draw(viewport, 0);
  EXPECT_TRUE(std::ranges::all_of(read_screen({64, 32}).pixels, [](Colour pixel) { return pixel.g > 25; }));
  for (int frame = 0; frame < 12; ++frame) paints();
  EXPECT_EQ(paints(), 0U);
}

TEST(Renderer, MovesTheWaterAndNothingElseOfTheLand) {
  sim::SandboxPlan plan;
  sim::TileRect{48, 0, 96, 60}.for_each([&](sim::Tile tile) { plan.map.at(tile) = sim::Terrain::water; });
  Studio studio{plan};
  const Image before = studio.photograph(studio.all_seeing(), {48, 48}, 24);
  const Image after = studio.redraw(studio.all_seeing(), 30);
  const auto changes_in = [&](const sim::TileRect& pixels) {
    int changes = 0;
    pixels.for_each([&](sim::Tile at) { changes += before.at(at.x, at.y) != after.at(at.x, at.y) ? 1 : 0; });
    return changes;
  };
  EXPECT_EQ(changes_in({0, 0, 100, 256}), 0);
  EXPECT_GT(changes_in({156, 0, 256, 256}), 100 * 256 / 2);
}

TEST(Renderer, FollowsAJumpInTimeAnotherSeatAndAnotherMap) {
  Studio studio{{}};
  const sim::World start = studio.sandbox.world();
  const Image first = studio.photograph({start, 0}, {20, 20}, 16);

  for (int tick = 0; tick < 40; ++tick) studio.sandbox.step();
  const sim::Event death{
      .tick = 40, .kind = sim::EventKind::died, .seen_by = sim::team_bit(0), .at = to_vec2({22, 24})};
  studio.renderer.observe(studio.sandbox.view(), {&death, 1}, studio.viewport);
  EXPECT_FALSE(studio.redraw(studio.sandbox.view(), 1).pixels == first.pixels);
  EXPECT_TRUE(studio.photograph({start, 0}, {20, 20}, 16).pixels == first.pixels);

  const Image as_the_enemy = studio.photograph({start, 1}, {20, 20}, 16);
  EXPECT_LT(as_the_enemy.at(200, 128).g, first.at(200, 128).g / 2);
  EXPECT_TRUE(studio.photograph({start, 0}, {20, 20}, 16).pixels == first.pixels);

  sim::SandboxPlan flooded;
  sim::TileRect{24, 22, 40, 40}.for_each([&](sim::Tile tile) { flooded.map.at(tile) = sim::Terrain::water; });
  const sim::Sandbox edited{flooded};
  const Colour water = studio.photograph({edited.world(), std::nullopt}, {20, 20}, 16).at(250, 250);
  EXPECT_GT(water.b, water.r + 40);
}

TEST(Renderer, TheWholeWindowTakesTwelveDrawCallsAtMostAsTheDriverCountsThem) {
  app::StagedMatch match{app::bot_game("twin_fords", 2, 300), 0};
  app::Studio studio{match};
  const Point army = studio.camera().viewport().centre;
  studio.drag(app::MouseButton::left, army - 8.0F, army + 8.0F);
  EXPECT_GT(studio.selection().ids().size(), 50U);
  studio.show();
  for (const float zoom : {3.0F, 10.0F, 24.0F}) {
    studio.look_at(army, zoom);
    // Far enough for the minimap to be drawn again.
    match.skip(15);
    const u32 calls = studio.show().draw_calls;
    EXPECT_GE(calls, 4U);
    EXPECT_LE(calls, 12U);
  }
}

TEST(Image, SurvivesEncoding) {
  Image image{{3, 2}};
  image.at(2, 1) = {1, 2, 3, 4};
  EXPECT_EQ(decode_png(encode_png(image)).pixels, image.pixels);
  EXPECT_TRUE(encode_jpeg(image).starts_with("\xff\xd8"));
  EXPECT_THROW(decode_png("not a picture"), std::runtime_error);
}

}  // namespace
}  // namespace muster::render
