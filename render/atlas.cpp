#include "render/atlas.hpp"

#include <stb_rect_pack.h>

#include <stdexcept>

#include "sim/data/embedded.hpp"

namespace muster::render {

std::span<const sim::EmbeddedFile> embedded_art();

namespace {

constexpr i32 atlas_side = 2048;
/// Pictures lie on a grid of blocks, each of which is one texel at the last level of detail.
constexpr i32 block = 1 << Atlas::last_mip_level;
constexpr i32 border = block / 2;

std::vector<stbrp_rect> pack(std::span<const Image> pictures) {
  const auto blocks = [](i32 pixels) { return static_cast<stbrp_coord>(sim::divide_rounding_up(pixels, block) + 1); };
  std::vector<stbrp_rect> cells;
  for (const Image& picture : pictures) cells.push_back({.w = blocks(picture.size.x), .h = blocks(picture.size.y)});

  constexpr i32 side = atlas_side / block;
  std::array<stbrp_node, side> nodes{};
  stbrp_context packer{};
  stbrp_init_target(&packer, side, side, nodes.data(), side);
  if (cells.size() > Atlas::max_pictures ||
      stbrp_pack_rects(&packer, cells.data(), static_cast<int>(cells.size())) == 0)
    throw std::length_error("the art does not fit in the atlas");
  return cells;
}

/// The edge is repeated into the border, so that a picture that fills its square stays solid at any size.
void paste(const Image& picture, PixelSize at, Image& atlas) {
  sim::TileRect{0, 0, picture.size.x, picture.size.y}.grown(border).for_each([&](sim::Tile pixel) {
    const PixelSize inside = glm::clamp(PixelSize{pixel.x, pixel.y}, PixelSize{0}, picture.size - 1);
    const Colour colour = picture.at(inside.x, inside.y);
    atlas.at(at.x + pixel.x, at.y + pixel.y) = colour.faded(static_cast<float>(colour.a) / 255).with_alpha(colour.a);
  });
}

}  // namespace

Atlas::Atlas() : image_(PixelSize{atlas_side}) {
  std::vector<Image> pictures;
  for (const sim::EmbeddedFile& file : embedded_art()) {
    names_.emplace(file.name.substr(0, file.name.rfind('.')), static_cast<Picture>(pictures.size()));
    pictures.push_back(decode_png(file.bytes));
  }
  const std::vector<stbrp_rect> cells = pack(pictures);
  for (std::size_t i = 0; i < pictures.size(); ++i) {
    const PixelSize at = PixelSize{cells[i].x, cells[i].y} * block + border;
    paste(pictures[i], at, image_);
    areas_.push_back(Rect::at(Point{at} / float{atlas_side}, Point{pictures[i].size} / float{atlas_side}));
  }
}

std::optional<Picture> Atlas::find(std::string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace muster::render
