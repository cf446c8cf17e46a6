#include "render/map_renderer.hpp"

#include <gtest/gtest.h>

#include "app/files/content.hpp"
#include "app/scenes/gl_window.hpp"
#include "sim/math/random.hpp"

namespace muster::render {
namespace {

/// Paints a square of any terrain, or makes it a hazard.
sim::TileRect change_somewhere(sim::Map& map, sim::Random& random, i32 largest) {
  const sim::Tile corner{random.between(0, map.width - 1), random.between(0, map.height - 1)};
  const sim::TileRect area = sim::TileRect::square(corner, random.between(1, largest)).clipped_to(map.bounds());
  if (const u32 kind = random.below(sim::terrain_kinds + 1); kind < sim::terrain_kinds) {
    area.for_each([&](sim::Tile tile) { map.at(tile) = static_cast<sim::Terrain>(kind); });
  } else {
    map.triggers.push_back({.repeat = 1, .actions = {{.kind = sim::ActionKind::damage, .area = area}}});
  }
  return area;
}

TEST(Relief, AfterAnyChangesIsAsIfMadeAnew) {
  sim::Map map = *app::load_map("cinder_pass");
  Relief relief{map};
  sim::Random random{1};
  for (i32 change = 0; change < 40; ++change)
    relief.update(map, change_somewhere(map, random, change % 4 == 0 ? 90 : 9));
  const Relief fresh{map};
  EXPECT_TRUE(relief.soils() == fresh.soils());
  for (std::size_t tile = 0; tile < map.terrain.size(); ++tile)
    ASSERT_LT(glm::distance(relief.barriers()[tile], fresh.barriers()[tile]), 0.01F) << tile;
}

TEST(MapRenderer, RepaintsWhatChangedAsANewOneWouldPaintIt) {
  const app::GlWindow window{app::Presence::offscreen};
  const SpritePass sprites;
  const PixelSize pixels{256};
  sim::Map map{.width = 64, .height = 64, .terrain = std::vector(std::size_t{64} * 64, sim::Terrain::grass)};
  const auto photograph = [&](MapRenderer& renderer) {
    renderer.draw({{32, 32}, 8, pixels}, pixels, TerrainPass::Patience::all_pages, 0, {});
    return read_screen(pixels).pixels;
  };
  const auto differing = [](const std::vector<Colour>& a, const std::vector<Colour>& b) {
    i32 count = 0;
    for (std::size_t at = 0; at < a.size(); ++at) count += std::abs(a[at].g - b[at].g) > 8 ? 1 : 0;
    return count;
  };
  MapRenderer renderer{sprites, app::load_rules(), map};
  const std::vector<Colour> before = photograph(renderer);
  sim::Random random{2};
  for (i32 change = 0; change < 12; ++change) {
    renderer.refresh(change_somewhere(map, random, 14));
    if (change % 3 == 0) photograph(renderer);
  }
  MapRenderer fresh{sprites, app::load_rules(), map};
  const std::vector<Colour> wanted = photograph(fresh);
  EXPECT_GT(differing(before, wanted), 2000);
  EXPECT_LT(differing(photograph(renderer), wanted), 20);
}

}  // namespace
}  // namespace muster::render
