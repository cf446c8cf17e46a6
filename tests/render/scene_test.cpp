#include <gtest/gtest.h>

#include <glm/mat3x3.hpp>
#include <set>

#include "render/camera.hpp"
#include "render/effects.hpp"
#include "render/fog.hpp"
#include "sim/state/command_writer.hpp"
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

TEST(Camera, ZoomsInFromTheWholeMapWithoutDriftingAndBackOutWithoutJumping) {
  for (const Point place : {Point{3, 3}, Point{500, 20}, Point{256, 509}, Point{130, 300}}) {
    Camera camera{large_map, screen_points};
    camera.frame(large_map);
    const Point pointer = camera.viewport().to_screen(place);
    const auto turn_wheel = [&](float factor) {
      camera.zoom_by(factor, pointer);
      camera.pan({});
      camera.advance(1.0F / 60);
    };
    for (int frame = 0; frame < 120; ++frame) {
      turn_wheel(1.08F);
      ASSERT_LT(glm::distance(camera.viewport().to_screen(place), pointer), 1);
    }
    EXPECT_NEAR(camera.viewport().zoom, Camera::max_zoom, 0.1F);
    for (int frame = 0; frame < 120; ++frame) {
      const Point was = camera.viewport().to_screen(place);
      turn_wheel(1 / 1.08F);
      ASSERT_LT(glm::distance(camera.viewport().to_screen(place), was), 50);
    }
    EXPECT_TRUE(camera.viewport().area().contains(large_map));
  }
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
    if (rules.types[type].category != sim::Category::unit) continue;
    EXPECT_GE(shared_atlas().frames(looks[type].body), 4) << name;
    EXPECT_EQ(shared_atlas().sheet(looks[type].body).w, 1) << name << " has no relief";
    EXPECT_EQ(std::ranges::count(looks.begin(), looks.begin() + type, looks[type].icon, &Look::icon), 0) << name;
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

/// In CIELAB, as seen through `eye`, which acts on linear RGB from the right.
glm::vec3 perceived(Colour colour, const glm::mat3& eye) {
  const auto linear = [](float level) {
    return level > 10.3F ? std::pow((level / 255 + 0.055F) / 1.055F, 2.4F) : level / 3294.6F;
  };
  const glm::vec3 seen = glm::clamp(glm::vec3{linear(colour.r), linear(colour.g), linear(colour.b)} * eye, 0.0F, 1.0F);
  const glm::mat3 to_xyz{0.4124, 0.3576, 0.1805, 0.2126, 0.7152, 0.0722, 0.0193, 0.1192, 0.9505};
  const glm::vec3 root = glm::pow(seen * to_xyz / glm::vec3{0.9505, 1, 1.089}, glm::vec3{1.0F / 3});
  return {116 * root.y - 16, 500 * (root.x - root.y), 200 * (root.y - root.z)};
}

TEST(Colours, SeatsDifferUnderEachKindOfColourBlindness) {
  // Machado, Oliveira and Fernandes (2009), at full severity.
  const std::map<std::string_view, glm::mat3> eyes{
      {"normal", glm::mat3{1}},
      {"protanopia", {0.152286, 1.052583, -0.204868, 0.114503, 0.786281, 0.099216, -0.003882, -0.048116, 1.051998}},
      {"deuteranopia", {0.367322, 0.860646, -0.227968, 0.280085, 0.672501, 0.047413, -0.011820, 0.042940, 0.968881}},
      {"tritanopia", {1.255528, -0.076749, -0.178779, -0.078411, 0.930809, 0.147602, 0.004733, 0.691367, 0.303900}}};
  sim::Setup setup;
  for (u8 colour = 0; colour < sim::max_seats; ++colour) setup.seats.push_back({.colour = colour});
  for (const auto& [name, eye] : eyes) {
    for (sim::Seat later = 1; later < sim::max_seats; ++later) {
      // A difference of about 2 is just noticeable.
      const float least = later < 2 ? 80.0F : later < 4 ? 35.0F : later < 8 ? 23.0F : 17.0F;
      for (sim::Seat earlier = 0; earlier < later; ++earlier) {
        EXPECT_GT(glm::distance(perceived(seat_colour(setup, earlier), eye), perceived(seat_colour(setup, later), eye)),
                  least)
            << name << ": " << int{earlier} << " and " << int{later};
      }
    }
  }
}

Sprites all_in(const Layers& layers) {
  Sprites sprites;
  for (const Sprites& layer : layers.up_to(Layer::bars)) sprites.append_range(layer);
  return sprites;
}

/// A sandbox and its sprites.
struct Stage {
  explicit Stage(const sim::SandboxPlan& plan) : sandbox(plan) {}

  const Layers& build(const sim::PlayerView& view, const Viewport& viewport) {
    scene.build(view, viewport, detail_at(viewport), {});
    return scene.layers();
  }
  /// Those of a drawing that anyone would see from near `centre`.
  Sprites sprites_of(std::string_view drawing, Point centre) {
    Sprites sprites = all_in(build({sandbox.world(), std::nullopt}, {centre, 32, screen_points}));
    std::erase_if(sprites, [&](const Sprite& sprite) { return sprite.picture != shared_atlas()[drawing]; });
    return sprites;
  }
  void order(sim::EntityId id, auto command) {
    sim::CommandWriter writer{sim::CommandWriter::Author::person};
    writer.add(std::array{id}, sandbox.world().tick(), command);
    sandbox.step(writer.take());
  }
  void wait(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) sandbox.step();
  }

  sim::Sandbox sandbox;
  Kit kit{*sandbox.world().setup, shared_atlas()};
  Scene scene{kit};
};

TEST(Scene, HoldsOnlyTheStartingFlagOfABaseInTheFog) {
  Stage stage{{}};
  for (const float zoom : {4.0F, 10.0F, 32.0F}) {
    const Viewport enemy_base{{80, 80}, zoom, Point{30 * zoom}};
    EXPECT_FALSE(stage.build({stage.sandbox.world(), std::nullopt}, enemy_base)[Layer::hulls].empty());
    const Sprites sprites = all_in(stage.build(stage.sandbox.view(), enemy_base));
    ASSERT_EQ(sprites.size(), 1U);
    EXPECT_EQ(sprites[0].picture, shared_atlas()["flag"]);
  }
}

TEST(Scene, TheScreenBoundsTheNumberOfIcons) {
  sim::SandboxPlan plan;
  plan.setup.mode = sim::Mode::battle;
  plan.setup.army_size = 2000;
  Stage stage{plan};
  const Sprites& icons = stage.build({stage.sandbox.world(), std::nullopt}, {{48, 48}, 1, {96, 96}})[Layer::hulls];
  EXPECT_GT(icons.size(), 100U);
  EXPECT_LE(icons.size(), 33U * 33);
}

TEST(Scene, TracksRunOnlyWhileAUnitMoves) {
  sim::SandboxPlan plan;
  plan.map.objects = {{"tank", {40, 40}, 0}};
  Stage stage{plan};
  const auto frames_shown = [&] {
    std::set<u8> frames;
    for (int tick = 0; tick < 8; ++tick, stage.wait(1)) frames.insert(stage.sprites_of("tank", {40, 40}).at(0).frame);
    return frames.size();
  };
  EXPECT_EQ(frames_shown(), 1U);
  stage.order(stage.sandbox.first("tank").id, sim::Order{.kind = sim::OrderKind::move, .to = to_vec2({60, 40})});
  stage.wait(5);
  EXPECT_EQ(frames_shown(), 4U);
}

TEST(Scene, ABuildingRisesAndSmokesOnceItIsDamaged) {
  sim::SandboxPlan plan;
  plan.map.triggers = {
      {.at = 900, .actions = {{.kind = sim::ActionKind::damage, .area = {15, 15, 17, 17}, .amount = 3000}}}};
  Stage stage{plan};
  stage.order(stage.sandbox.first("worker").id,
              sim::Build{.type = stage.sandbox.type("generator"), .top_left = {22, 15}});
  stage.wait(200);
  const u8 early = stage.sprites_of("generator", {16, 16}).back().cut;
  stage.wait(150);
  EXPECT_LT(stage.sprites_of("generator", {16, 16}).back().cut, early - 40);
  stage.wait(500);
  EXPECT_EQ(stage.sprites_of("generator", {16, 16}).back().cut, 0);
  EXPECT_TRUE(stage.sprites_of("smoke", {16, 16}).empty());
  stage.wait(100);
  EXPECT_FALSE(stage.sprites_of("smoke", {16, 16}).empty());
  EXPECT_FALSE(stage.sprites_of("fire", {16, 16}).empty());
}

TEST(Scene, JoinsWallsAndMarksHazards) {
  sim::SandboxPlan plan;
  plan.map.objects = {{"wall", {40, 40}, 0},
                      {"wall", {41, 40}, 0},
                      {"wall", {41, 41}, 0},
                      {"wall", {42, 42}, 0},
                      {"wall", {45, 42}, 0}};
  plan.map.triggers = {
      {.repeat = 30, .actions = {{.kind = sim::ActionKind::damage, .area = {30, 40, 36, 46}, .amount = 1}}}};
  Stage stage{plan};
  // Each has a shadow.
  EXPECT_EQ(stage.sprites_of("wall_link", {40, 40}).size(), 3U * 2);
  EXPECT_EQ(stage.sprites_of("quicksand", {40, 40}).at(0).at, Point(33, 43));
}

TEST(Effects, AreBoundedEndInTimeAndObeyTheFog) {
  Stage stage{{}};
  const Viewport viewport{{16, 16}, 32, screen_points};
  Effects effects{stage.kit};
  const auto particles_after_deaths = [&](std::size_t deaths, sim::TeamMask seen_by) {
    const sim::Event death{.kind = sim::EventKind::died, .seen_by = seen_by, .at = to_vec2(viewport.centre)};
    effects.observe(stage.sandbox.view(), std::vector(deaths, death), viewport);
    Sprites sprites;
    effects.append_to(sprites, stage.sandbox.view(), viewport, viewport.area());
    return sprites.size();
  };
  const auto debris = [&] {
    Sprites sprites;
    effects.debris().append_to(sprites, stage.sandbox.view(), viewport.area());
    return sprites.size();
  };
  EXPECT_EQ(particles_after_deaths(10, sim::team_bit(1)), 0U);
  EXPECT_EQ(debris(), 0U);
  EXPECT_GT(particles_after_deaths(1, sim::team_bit(0)), 5U);
  EXPECT_EQ(debris(), 2U);
  for (int round = 0; round < 5; ++round)
    EXPECT_LE(particles_after_deaths(10'000, sim::team_bit(0)), Effects::max_flames + Effects::max_puffs);
  stage.wait(3 * sim::ticks_per_second);
  // Those of tick 0 are no longer news.
  EXPECT_EQ(particles_after_deaths(10, sim::team_bit(0)), 0U);
  EXPECT_GT(debris(), 100U);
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
