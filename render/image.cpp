#include "render/image.hpp"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <memory>
#include <stdexcept>

namespace muster::render {
namespace {

void append_encoded(void* to, void* data, int size) {
  static_cast<std::string*>(to)->append(static_cast<const char*>(data), size);
}

}  // namespace

Image decode_png(std::string_view bytes) {
  PixelSize size{};
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded{
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()), &size.x,
                            &size.y, nullptr, sizeof(Colour)),
      &stbi_image_free};
  if (!decoded) throw std::runtime_error(std::string{"cannot read a picture: "} + stbi_failure_reason());
  Image image{size};
  std::memcpy(static_cast<void*>(image.pixels.data()), decoded.get(), image.pixels.size() * sizeof(Colour));
  return image;
}

std::string encode_png(const Image& image) {
  std::string bytes;
  stbi_write_png_to_func(append_encoded, &bytes, image.size.x, image.size.y, sizeof(Colour), image.pixels.data(), 0);
  return bytes;
}

std::string encode_jpeg(const Image& image) {
  constexpr int quality = 86;
  std::string bytes;
  stbi_write_jpg_to_func(append_encoded, &bytes, image.size.x, image.size.y, sizeof(Colour), image.pixels.data(),
                         quality);
  return bytes;
}

}  // namespace muster::render
