#include "render/terrain_painter.hpp"

#include <numbers>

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

/// For each tile, about how far it is from the edge of `kind`, on either side. Two sweeps of a chamfer transform.
std::vector<float> distances_to_edge(const sim::Map& map, sim::Terrain kind) {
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
      const bool same_side = (map.at(other) == kind) == (map.at(tile) == kind);
      distance = std::min(distance, length + (same_side ? distances[other.y * map.width + other.x] : -0.5F));
    }
  };
  map.bounds().for_each([&](sim::Tile tile) { relax(tile, 1); });
  map.bounds().for_each([&](sim::Tile tile) { relax(sim::Tile{map.width - 1, map.height - 1} - tile, -1); });
  return distances;
}

/// For each tile, how far it lies inside water, cliff and forest; negative outside.
std::vector<std::array<float, 3>> barriers_of(const sim::Map& map) {
  constexpr std::array kinds{sim::Terrain::water, sim::Terrain::cliff, sim::Terrain::forest};
  std::vector<std::array<float, 3>> depths(map.terrain.size());
  for (std::size_t channel = 0; channel < kinds.size(); ++channel) {
    const std::vector<float> distances = distances_to_edge(map, kinds[channel]);
    for (std::size_t i = 0; i < depths.size(); ++i) {
      depths[i][channel] = map.terrain[i] == kinds[channel] ? distances[i] : -distances[i];
    }
  }
  return depths;
}

}  // namespace

TerrainPainter::TerrainPainter(const sim::Map& map, DrawCost& cost)
    : map_size_(map.width, map.height),
      soils_(Texel::colour, map_size_, soils_of(map).data()),
      barriers_(Texel::floats, map_size_, barriers_of(map).data()),
      quad_(std::array{Attribute{Attribute::Type::floats, 4, 0}}, sizeof(Rect), cost) {}

void TerrainPainter::paint(const Rect& area, i32 pixels) {
  set_blending(Blending::replace);
  program_.use();
  program_.set("soils", soils_, 0);
  program_.set("barriers", barriers_, 1);
  program_.set("map_size", map_size_);
  program_.set("pixel", area.size().x / static_cast<float>(pixels));
  quad_.upload(std::as_bytes(std::span{&area, 1}));
  quad_.draw();
}

}  // namespace muster::render
