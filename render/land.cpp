#include "render/land.hpp"

namespace muster::render {
namespace {

constexpr i32 minimap_pixels = 256;

Viewport whole_map(const sim::Map& map) {
  const Rect area = to_rect(map.bounds());
  const float zoom = minimap_pixels / std::max(area.max.x, area.max.y);
  return {area.centre(), zoom, area.size() * zoom};
}

PixelSize pixels_of(const Viewport& viewport) { return glm::max(PixelSize{viewport.size}, 1); }

}  // namespace

Land::Land(const sim::Map& map, DrawCost& cost)
    : terrain(map, cost), whole(whole_map(map)), minimap(pixels_of(whole)) {}

void Land::begin_minimap() {
  terrain.prepare(whole, pixels_of(whole).x, TerrainPass::Patience::all_pages);
  minimap.draw_to({}, pixels_of(whole));
  terrain.draw(whole, 0);
}

}  // namespace muster::render
