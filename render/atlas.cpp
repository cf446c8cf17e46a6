#include "render/atlas.hpp"

#include <stb_rect_pack.h>

#include <cmath>
#include <stdexcept>

#include "sim/data/embedded.hpp"

namespace muster::render {

std::span<const sim::EmbeddedFile> embedded_art();

namespace {

const PixelSize atlas_size{4096, 2048};
/// Frames lie on a grid of blocks, each of which is one texel at the last level of detail, with one block between them.
constexpr i32 block = 1 << Atlas::last_mip_level;
constexpr i32 border = block / 2;

struct Drawing {
  Image paint;
  std::optional<Image> slopes;

  i32 side() const { return paint.size.y; }
  i32 frames() const { return paint.size.x / side(); }
};

Image premultiplied(Image image) {
  for (Colour& pixel : image.pixels) pixel = pixel.lit_by({pixel.a, pixel.a, pixel.a, pixel.a});
  return image;
}

/// Red and green give the direction in which the surface faces, with 128 for level.
Image slopes_of(const Image& relief) {
  constexpr i32 reach = 2;
  constexpr float steepness = 3.4F;
  // Each part lets through a share of what is under it, so heights add up as logarithms do.
  std::array<float, 256> heights{};
  for (i32 opacity = 0; opacity < 256; ++opacity) heights[opacity] = -std::log(1 - static_cast<float>(opacity) / 256);
  const auto height = [&](i32 x, i32 y) {
    return heights[relief.at(std::clamp(x, 0, relief.size.x - 1), std::clamp(y, 0, relief.size.y - 1)).a];
  };
  Image slopes{relief.size};
  sim::TileRect{0, 0, relief.size.x, relief.size.y}.for_each([&](sim::Tile at) {
    const float x = steepness * (height(at.x - reach, at.y) - height(at.x + reach, at.y));
    const float y = steepness * (height(at.x, at.y - reach) - height(at.x, at.y + reach));
    const float scale = 127 / std::sqrt(1 + x * x + y * y);
    slopes.at(at.x, at.y) = {static_cast<u8>(128 + x * scale), static_cast<u8>(128 + y * scale), 0, 255};
  });
  return slopes;
}

std::vector<stbrp_rect> pack(std::span<const Drawing> drawings) {
  std::vector<stbrp_rect> cells;
  for (const Drawing& drawing : drawings) {
    const auto blocks = [&](i32 frames) {
      return static_cast<stbrp_coord>(sim::divide_rounding_up(frames * (drawing.side() + block), block));
    };
    cells.push_back({.w = blocks(drawing.frames()), .h = blocks(drawing.slopes ? 2 : 1)});
  }
  const PixelSize room = atlas_size / block;
  std::vector<stbrp_node> nodes(room.x);
  stbrp_context packer{};
  stbrp_init_target(&packer, room.x, room.y, nodes.data(), room.x);
  if (cells.size() > Atlas::max_pictures ||
      stbrp_pack_rects(&packer, cells.data(), static_cast<int>(cells.size())) == 0)
    throw std::length_error("the art does not fit in the atlas");
  return cells;
}

/// The edges of each frame are repeated into its border, so that one that fills its square stays solid at any size.
void paste(const Image& sheet, PixelSize at, Image& atlas) {
  const i32 side = sheet.size.y;
  for (i32 y = -border; y < side + border; ++y) {
    const auto row = sheet.pixels.begin() + std::ptrdiff_t{std::clamp(y, 0, side - 1)} * sheet.size.x;
    Colour* out = &atlas.at(at.x - border, at.y + y);
    for (auto frame = row; frame != row + sheet.size.x; frame += side) {
      out = std::fill_n(out, border, frame[0]);
      out = std::copy_n(frame, side, out);
      out = std::fill_n(out, border, frame[side - 1]);
    }
  }
}

}  // namespace

Image load_drawing(std::string_view name) {
  const auto file = std::ranges::find(embedded_art(), std::string{name} + ".png", &sim::EmbeddedFile::name);
  return premultiplied(decode_png(file->bytes));
}

Atlas::Atlas() : image_(atlas_size) {
  std::vector<Drawing> drawings;
  // A drawing's relief comes right after it.
  for (const sim::EmbeddedFile& file : embedded_art()) {
    if (file.name.ends_with(".relief.png")) {
      drawings.back().slopes = slopes_of(decode_png(file.bytes));
    } else if (!file.name.starts_with("land_")) {
      names_.emplace(file.name.substr(0, file.name.rfind('.')), static_cast<Picture>(drawings.size()));
      drawings.push_back({premultiplied(decode_png(file.bytes))});
    }
  }
  const std::vector<stbrp_rect> cells = pack(drawings);
  for (std::size_t i = 0; i < drawings.size(); ++i) {
    const Drawing& drawing = drawings[i];
    const PixelSize at = PixelSize{cells[i].x, cells[i].y} * block + border;
    paste(drawing.paint, at, image_);
    if (drawing.slopes) paste(*drawing.slopes, at + PixelSize{0, drawing.side() + block}, image_);
    sheets_.emplace_back(at.x, at.y, drawing.side(), drawing.slopes ? 1 : 0);
    frames_.push_back(static_cast<u8>(drawing.frames()));
  }
}

Rect Atlas::area(Picture picture) const {
  const glm::vec4& first = sheet(picture);
  return Rect::at(Point{first.x, first.y} / Point{atlas_size}, first.z / Point{atlas_size});
}

std::optional<Picture> Atlas::find(std::string_view name) const {
  const auto found = names_.find(name);
  return found == names_.end() ? std::nullopt : std::optional{found->second};
}

}  // namespace muster::render
