#include "render/terrain_painter.hpp"

#include "render/sprite.hpp"
#include "sim/math/random.hpp"

namespace muster::render {
namespace {

Texture texture_of(std::string_view drawing) {
  const Image sheet = load_drawing(drawing);
  Texture texture{Texel::colour, sheet.size, sheet.pixels.data()};
  texture.make_mipmaps(5);
  return texture;
}

constexpr i32 swell_side = 256;

/// A sum of waves that each fit the square a whole number of times.
std::vector<u8> make_swell() {
  std::array<float, swell_side> wave{};
  for (i32 i = 0; i < swell_side; ++i)
    wave[i] = direction_of({static_cast<u16>(i * sim::Angle::full_turn / swell_side)}).y;
  std::vector<float> sums(std::size_t{swell_side} * swell_side);
  sim::Random random{1};
  for (i32 count = 0; count < 40; ++count) {
    const PixelSize crests{direction_of({static_cast<u16>(random.next())}) * static_cast<float>(random.between(5, 17))};
    const u32 phase = random.below(swell_side);
    for (i32 i = 0; i < swell_side * swell_side; ++i)
      sums[i] += wave[(phase + i % swell_side * crests.x + i / swell_side * crests.y) % swell_side];
  }
  std::vector<u8> levels(sums.size());
  std::ranges::transform(sums, levels.begin(),
                         [](float sum) { return static_cast<u8>(std::clamp(128 + 10 * sum, 0.0F, 255.0F)); });
  return levels;
}

}  // namespace

TerrainPainter::TerrainPainter(const sim::Map& map, DrawCost& cost)
    : map_size_(map.width, map.height),
      relief_(map),
      soils_(Texel::colour, map_size_, relief_.soils().data()),
      barriers_(Texel::floats, map_size_, relief_.barriers().data()),
      swell_(Texel::grey, PixelSize{swell_side}, make_swell().data()),
      trees_(texture_of("land_trees")),
      cover_(texture_of("land_cover")),
      quads_(two_rects, sizeof(Job), cost) {
  swell_.tile();
}

sim::TileRect TerrainPainter::update(const sim::Map& map, const sim::TileRect& area) {
  // The shader looks this far round each place.
  constexpr i32 look_round = 3;
  const sim::TileRect changed = relief_.update(map, area);
  soils_.update(area, relief_.soils().data());
  barriers_.update(changed, relief_.barriers().data());
  return changed.grown(look_round);
}

void TerrainPainter::paint(std::span<const Job> jobs, i32 pixels) {
  set_blending(Blending::replace);
  program_.use();
  program_.set("soils", soils_, 0);
  program_.set("barriers", barriers_, 1);
  program_.set("swell", swell_, 2);
  program_.set("trees", trees_, 3);
  program_.set("ground_cover", cover_, 4);
  program_.set("map_size", map_size_);
  program_.set("canvas_pixels", static_cast<float>(pixels));
  quads_.upload(std::as_bytes(jobs));
  quads_.draw();
}

}  // namespace muster::render
