#include "render/relief.hpp"

#include <array>
#include <numbers>
#include <utility>

#include "render/hazards.hpp"

namespace muster::render {
namespace {

// Distances stop at these, which bounds how far a change reaches.
constexpr i32 deepest_inside = 32;
constexpr i32 furthest_outside = 5;

constexpr i32 hazard_channel = 3;

Colour soil_of(sim::Terrain kind) {
  constexpr Colour grass{255, 0, 0, 0};
  constexpr Colour dirt{0, 255, 0, 0};
  constexpr Colour sand{0, 0, 255, 0};
  constexpr Colour rock{0, 0, 0, 255};
  // By `Terrain`. The last three lie under water, cliff and forest, and show at their edges.
  static constexpr std::array<Colour, sim::terrain_kinds> soils{grass, dirt, sand, rock, sand, dirt, grass};
  return soils[static_cast<u8>(kind)];
}

float unmeasured(bool inside) { return inside ? deepest_inside : -furthest_outside; }

std::size_t index_in(const sim::TileRect& area, sim::Tile tile) {
  return static_cast<std::size_t>(tile.y - area.top) * area.width() + (tile.x - area.left);
}

/// One sweep of a chamfer transform over `area`, in `depths` that cover `known`.
void sweep(std::vector<float>& depths, const sim::TileRect& known, const sim::TileRect& area, i32 direction) {
  constexpr float diagonal = std::numbers::sqrt2_v<float>;
  static constexpr std::array<std::pair<sim::Tile, float>, 4> behind{
      {{{-1, 0}, 1}, {{-1, -1}, diagonal}, {{0, -1}, 1}, {{1, -1}, diagonal}}};
  area.for_each([&](sim::Tile forward) {
    const sim::Tile tile =
        direction > 0 ? forward : sim::Tile{area.left + area.right - 1, area.top + area.bottom - 1} - forward;
    float& depth = depths[index_in(known, tile)];
    const float side = depth > 0 ? 1 : -1;
    float distance = depth * side;
    for (const auto& [step, length] : behind) {
      const sim::Tile other = tile + sim::Tile{step.x * direction, step.y * direction};
      if (!known.contains(other)) continue;
      const float beyond = depths[index_in(known, other)] * side;
      distance = std::min(distance, length + (beyond > 0 ? beyond : -0.5F));
    }
    depth = distance * side;
  });
}

}  // namespace

Relief::Relief(const sim::Map& map)
    : bounds_(map.bounds()), soils_(map.terrain.size()), barriers_(map.terrain.size(), glm::vec4{unmeasured(false)}) {
  update(map, bounds_);
}

sim::TileRect Relief::update(const sim::Map& map, const sim::TileRect& area) {
  area.for_each([&](sim::Tile tile) { soils_[index_in(bounds_, tile)] = soil_of(map.at(tile)); });
  std::vector<u8> inside(static_cast<std::size_t>(area.width()) * area.height());
  for (const sim::TileRect& hazard : hazards_of(map))
    hazard.clipped_to(area).for_each([&](sim::Tile tile) { inside[index_in(area, tile)] = 1; });
  sim::TileRect changed = joined(area, measure(hazard_channel, area, inside));
  for (i32 channel = 0; const sim::Terrain kind : {sim::Terrain::water, sim::Terrain::cliff, sim::Terrain::forest}) {
    area.for_each([&](sim::Tile tile) { inside[index_in(area, tile)] = map.at(tile) == kind ? 1 : 0; });
    changed = joined(changed, measure(channel++, area, inside));
  }
  return changed;
}

sim::TileRect Relief::measure(i32 channel, const sim::TileRect& area, const std::vector<u8>& inside) {
  const auto is_inside = [&](sim::Tile tile) {
    return area.contains(tile) ? inside[index_in(area, tile)] != 0 : depth(tile, channel) > 0;
  };
  sim::TileRect flipped;
  area.for_each([&](sim::Tile tile) {
    if (is_inside(tile) != (depth(tile, channel) > 0)) flipped = joined(flipped, sim::TileRect::square(tile, 1));
  });
  if (flipped.empty()) return {};

  // The ring round what the change can reach keeps its depths, and so stands for all that lies beyond.
  const sim::TileRect reached = flipped.grown(deepest_inside + 1).clipped_to(bounds_);
  const sim::TileRect known = reached.grown(1).clipped_to(bounds_);
  std::vector<float> depths;
  depths.reserve(static_cast<std::size_t>(known.width()) * known.height());
  known.for_each([&](sim::Tile tile) {
    depths.push_back(reached.contains(tile) ? unmeasured(is_inside(tile)) : depth(tile, channel));
  });
  for (const i32 direction : {1, -1}) sweep(depths, known, reached, direction);

  sim::TileRect changed;
  reached.for_each([&](sim::Tile tile) {
    const float now = depths[index_in(known, tile)];
    if (std::abs(std::exchange(depth(tile, channel), now) - now) > 1e-3F)
      changed = joined(changed, sim::TileRect::square(tile, 1));
  });
  return changed;
}

}  // namespace muster::render
