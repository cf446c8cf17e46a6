#include <gtest/gtest.h>

#include <set>

#include "render/camera.hpp"
#include "render/effects.hpp"
#include "render/fog.hpp"
#include "tests/support/sandbox.hpp"

namespace muster::render {
namespace {

const Point screen_points{1280, 720};
const Rect large_map{{0, 0}, {512, 512}};

const Atlas& shared_atlas() {
  static const Atlas atlas;
  return atlas;
}

TEST(Camera, ZoomKeepsThePlaceUnderThePointer) {
  Camera camera{large_map, screen_points};
  const Point pointer{1000, 150};
  const Point place = camera.viewport().to_map(pointer);
  camera.zoom_by(2, pointer);
  for (int frame = 0; frame < 60; ++frame) {
    camera.advance(1.0F / 60);
    EXPECT_LT(glm::distance(camera.viewport().to_screen(place), pointer), 0.5F);
  }
  EXPECT_NEAR(camera.viewport().zoom, 2 * Camera::normal_zoom, 0.01F);
}

TEST(Camera, EasesAlikeAtAnyFrameRate) {
  const auto zoom_after_a_tenth = [](int frames) {
    Camera camera{large_map, screen_points};
    camera.zoom_by(0.25F, {});
    for (int frame = 0; frame < frames; ++frame) camera.advance(0.1F / static_cast<float>(frames));
    return camera.viewport().zoom;
  };
  EXPECT_NEAR(zoom_after_a_tenth(1), zoom_after_a_tenth(24), 0.01F);
}

TEST(Camera, ReachesEachCornerAndTheWholeMapButNeverLosesIt) {
  Camera camera{large_map, screen_points};
  for (const Point corner : {large_map.min, large_map.max}) {
    camera.pan((corner - large_map.centre()) * 1000.0F);
    EXPECT_TRUE(camera.viewport().area().contains(corner));
    EXPECT_TRUE(large_map.contains(camera.viewport().centre));
  }
  camera.zoom_by(1e-6F, {});
  camera.advance(10);
  camera.look_at(large_map.centre());
  EXPECT_TRUE(camera.viewport().area().contains(large_map));
  EXPECT_GT(camera.viewport().zoom * 512, screen_points.y / 2);
}

TEST(Looks, EachStandardTypeHasDrawingsOfItsOwn) {
  const sim::Rules rules = sim::parse_rules(sim::standard_rules_text(), "rules");
  const std::vector<Look> looks = looks_of(rules, shared_atlas());
  for (std::size_t type = 0; type < looks.size(); ++type) {
    const std::string& name = rules.types[type].name;
    EXPECT_EQ(looks[type].body, shared_atlas().find(name)) << name;
    EXPECT_EQ(looks[type].turret, shared_atlas().find(name + "_turret")) << name;
  }
}

TEST(Looks, ATypeWithNoDrawingGetsOneThatSuitsIt) {
  sim::Rules rules;
  rules.types = {{.name = "bomber", .flies = true},
                 {.name = "walker", .weapon = sim::Weapon{.turret_turn_rate = 9}},
                 {.name = "silo", .category = sim::Category::building},
                 {.name = "smoke"}};
  const std::vector<Look> looks = looks_of(rules, shared_atlas());
  EXPECT_EQ(looks[0].body, shared_atlas()["any_flier"]);
  EXPECT_EQ(looks[1].turret, shared_atlas()["any_turret"]);
  EXPECT_EQ(looks[2].body, shared_atlas()["any_building"]);
}

TEST(Colours, AllSeatsDiffer) {
  sim::Setup setup;
  for (u8 colour = 0; colour < sim::max_seats; ++colour) setup.seats.push_back({.colour = colour});
  std::set<u32> seen;
  for (sim::Seat seat = 0; seat <= sim::neutral_seat; ++seat) seen.insert(std::bit_cast<u32>(seat_colour(setup, seat)));
  EXPECT_EQ(seen.size(), sim::max_seats + 1U);
}

TEST(Scene, HoldsOnlyTheStartingFlagOfABaseInTheFog) {
  const sim::Sandbox sandbox{{}};
  Scene scene{*sandbox.world().setup, shared_atlas(), 6};
  for (const float zoom : {4.0F, 32.0F}) {
    const Viewport enemy_base{{80, 80}, zoom, Point{30 * zoom}};
    scene.build({sandbox.world(), std::nullopt}, enemy_base, {});
    EXPECT_FALSE(scene[Layer::hulls].empty());
    scene.build(sandbox.view(), enemy_base, {});
    for (std::size_t layer = 0; layer < layer_count; ++layer) {
      for (const Sprite& sprite : scene[static_cast<Layer>(layer)])
        EXPECT_EQ(sprite.picture, shared_atlas()["symbol_rally"]);
    }
  }
}

TEST(Scene, TheScreenBoundsTheNumberOfIcons) {
  sim::SandboxPlan plan;
  plan.setup.mode = sim::Mode::battle;
  plan.setup.army_size = 2000;
  const sim::Sandbox sandbox{plan};
  Scene scene{*sandbox.world().setup, shared_atlas(), 5};
  scene.build({sandbox.world(), std::nullopt}, {{48, 48}, 1, {96, 96}}, {});
  EXPECT_GT(scene[Layer::hulls].size(), 100U);
  EXPECT_LE(scene[Layer::hulls].size(), 33U * 33);
}

TEST(Effects, AreBoundedEndInTimeAndObeyTheFog) {
  sim::Sandbox sandbox{{}};
  const Viewport viewport{{16, 16}, 32, screen_points};
  Scene scene{*sandbox.world().setup, shared_atlas(), 6};
  Effects effects{shared_atlas()};
  const auto particles_after_deaths = [&](std::size_t deaths, sim::TeamMask seen_by) {
    const sim::Event death{.kind = sim::EventKind::died, .seen_by = seen_by, .at = to_vec2(viewport.centre)};
    effects.observe(sandbox.view(), std::vector(deaths, death), viewport);
    scene.build(sandbox.view(), viewport, {});
    effects.add_to(scene, sandbox.view(), viewport.zoom);
    return static_cast<int>(scene[Layer::air].size());
  };
  EXPECT_EQ(particles_after_deaths(10, sim::team_bit(1)), 0);
  EXPECT_NEAR(particles_after_deaths(10'000, sim::team_bit(0)), Effects::max_particles, 30);
  for (int tick = 0; tick < 3 * sim::ticks_per_second; ++tick) sandbox.step();
  EXPECT_EQ(particles_after_deaths(0, 0), 0);
}

TEST(FogLight, FallsOffSoftlyAndReportsOnlyWhatChanged) {
  const sim::Sandbox sandbox{{}};
  FogLight fog{sandbox.world().map()};
  EXPECT_FALSE(fog.update(sandbox.view()).empty());
  const auto row = std::span{fog.light()}.subspan(8 * 48 + 8, 30);
  EXPECT_EQ(row.front(), 255);
  EXPECT_LT(row.back(), 80);
  EXPECT_TRUE(std::ranges::is_sorted(row, std::greater{}));
  EXPECT_GE(std::set(row.begin(), row.end()).size(), 4U);
  EXPECT_TRUE(fog.update(sandbox.view()).empty());
}

}  // namespace
}  // namespace muster::render
