#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "render/colour.hpp"
#include "render/geometry.hpp"

namespace muster::render {

struct Image {
  explicit Image(PixelSize image_size) : size(image_size), pixels(static_cast<std::size_t>(size.x) * size.y) {}

  Colour at(i32 x, i32 y) const { return pixels[y * size.x + x]; }
  Colour& at(i32 x, i32 y) { return pixels[y * size.x + x]; }

  PixelSize size;
  /// Row after row, from the top.
  std::vector<Colour> pixels;
};

/// Only for the game's own pictures: the decoder is not hardened.
Image decode_png(std::string_view bytes);
std::string encode_png(const Image& image);
/// Small, and without alpha.
std::string encode_jpeg(const Image& image);

}  // namespace muster::render
