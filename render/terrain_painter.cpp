#include "render/terrain_painter.hpp"

#include <numbers>

#include "render/hazards.hpp"
#include "render/sprite.hpp"
#include "sim/math/random.hpp"

namespace muster::render {
namespace {

/// Shares of grass, dirt, sand and rock for each tile.
std::vector<Colour> soils_of(const sim::Map& map) {
  constexpr Colour grass{255, 0, 0, 0};
  constexpr Colour dirt{0, 255, 0, 0};
  constexpr Colour sand{0, 0, 255, 0};
  constexpr Colour rock{0, 0, 0, 255};
  // By `Terrain`. The last three lie under water, cliff and forest, and show at their edges.
  static constexpr std::array<Colour, sim::terrain_kinds> soils{grass, dirt, sand, rock, sand, dirt, grass};
  std::vector<Colour> shares(map.terrain.size());
  std::ranges::transform(map.terrain, shares.begin(), [](sim::Terrain kind) { return soils[static_cast<u8>(kind)]; });
  return shares;
}

/// For each tile, about how far it lies within those marked `inside`; negative outside. Two sweeps of a chamfer
/// transform.
std::vector<float> depths_within(const sim::Map& map, const std::vector<u8>& inside) {
  constexpr float far_away = 48;
  constexpr float diagonal = std::numbers::sqrt2_v<float>;
  static constexpr std::array<std::pair<sim::Tile, float>, 4> behind{
      {{{-1, 0}, 1}, {{-1, -1}, diagonal}, {{0, -1}, 1}, {{1, -1}, diagonal}}};

  std::vector<float> distances(map.terrain.size(), far_away);
  const auto relax = [&](sim::Tile tile, i32 direction) {
    float& distance = distances[tile.y * map.width + tile.x];
    for (const auto& [step, length] : behind) {
      const sim::Tile other = tile + sim::Tile{step.x * direction, step.y * direction};
      if (!map.bounds().contains(other)) continue;
      const bool same_side = inside[other.y * map.width + other.x] == inside[tile.y * map.width + tile.x];
      distance = std::min(distance, length + (same_side ? distances[other.y * map.width + other.x] : -0.5F));
    }
  };
  map.bounds().for_each([&](sim::Tile tile) { relax(tile, 1); });
  map.bounds().for_each([&](sim::Tile tile) { relax(sim::Tile{map.width - 1, map.height - 1} - tile, -1); });
  for (std::size_t i = 0; i < distances.size(); ++i) distances[i] *= inside[i] != 0 ? 1 : -1;
  return distances;
}

/// For each tile, how far it lies within water, cliff, forest and hazards.
std::vector<glm::vec4> barriers_of(const sim::Map& map) {
  std::vector<glm::vec4> barriers(map.terrain.size());
  std::vector<u8> inside(map.terrain.size());
  const auto measure = [&](i32 channel) {
    const std::vector<float> depths = depths_within(map, inside);
    for (std::size_t i = 0; i < barriers.size(); ++i) barriers[i][channel] = depths[i];
  };
  for (const sim::TileRect& hazard : hazards_of(map))
    hazard.clipped_to(map.bounds()).for_each([&](sim::Tile tile) { inside[tile.y * map.width + tile.x] = 1; });
  measure(3);
  for (i32 channel = 0; const sim::Terrain kind : {sim::Terrain::water, sim::Terrain::cliff, sim::Terrain::forest}) {
    std::ranges::transform(map.terrain, inside.begin(), [&](sim::Terrain there) { return there == kind ? 1 : 0; });
    measure(channel++);
  }
  return barriers;
}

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
      soils_(Texel::colour, map_size_, soils_of(map).data()),
      barriers_(Texel::floats, map_size_, barriers_of(map).data()),
      swell_(Texel::grey, PixelSize{swell_side}, make_swell().data()),
      trees_(texture_of("land_trees")),
      cover_(texture_of("land_cover")),
      quads_(two_rects, sizeof(Job), cost) {
  swell_.tile();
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
