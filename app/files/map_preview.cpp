#include "app/files/map_preview.hpp"

#include <stb/stb_image_write.h>

#include <algorithm>
#include <array>
#include <new>
#include <vector>

#include "sim/data/map_faults.hpp"

namespace muster::app {
namespace {

using PreviewColour = std::array<sim::u8, 3>;

// In the order of their enums.
constexpr std::array<PreviewColour, sim::terrain_kinds> preview_terrain_colours{
    {{104, 140, 76}, {146, 124, 88}, {204, 188, 136}, {134, 134, 128}, {52, 98, 148}, {70, 62, 60}, {38, 82, 50}}};
constexpr std::array<PreviewColour, 5> preview_category_colours{
    {{236, 236, 236}, {236, 236, 236}, {255, 204, 48}, {24, 22, 26}, {236, 96, 220}}};

class Preview {
 public:
  explicit Preview(const sim::Map& map)
      : tiles_(map.bounds()),
        scale_(std::clamp(sim::max_map_side / std::max(map.width, map.height), 1, 8)),
        width_(map.width * scale_),
        height_(map.height * scale_),
        pixels_(static_cast<std::size_t>(width_) * height_) {}

  void fill(const sim::TileRect& area, PreviewColour colour) {
    const auto [left, top, right, bottom] = area.clipped_to(tiles_);
    sim::TileRect{left * scale_, top * scale_, right * scale_, bottom * scale_}.for_each(
        [&](sim::Tile pixel) { pixels_[pixel.y * width_ + pixel.x] = colour; });
  }

  std::string png() const {
    std::string bytes;
    const auto append = [](void* to, void* data, int size) {
      static_cast<std::string*>(to)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    constexpr int channels = sizeof(PreviewColour);
    if (stbi_write_png_to_func(append, &bytes, width_, height_, channels, pixels_.data(), 0) == 0)
      throw std::bad_alloc();
    return bytes;
  }

 private:
  sim::TileRect tiles_;
  int scale_;
  int width_;
  int height_;
  std::vector<PreviewColour> pixels_;
};

}  // namespace

std::string map_preview_png(const sim::Map& map, const sim::Rules& rules) {
  Preview preview(map);
  map.bounds().for_each([&](sim::Tile tile) {
    preview.fill(sim::TileRect::square(tile, 1), preview_terrain_colours[static_cast<sim::u8>(map.at(tile))]);
  });
  for (const sim::MapObject& object : map.objects) {
    const std::optional<sim::TypeId> id = rules.find_type(object.type);
    if (!id) continue;
    const sim::EntityType& type = rules.types[*id];
    preview.fill(sim::tiles_under(object, type), preview_category_colours[static_cast<sim::u8>(type.category)]);
  }
  for (const sim::Tile start : map.starts) {
    preview.fill(sim::base_tiles(rules, start).grown(1), {255, 255, 255});
    preview.fill(sim::base_tiles(rules, start), {214, 48, 48});
  }
  return preview.png();
}

}  // namespace muster::app
