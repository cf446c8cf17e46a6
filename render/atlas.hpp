#pragma once

#include <map>
#include <optional>
#include <span>

#include "render/image.hpp"

namespace muster::render {

/// One of the drawings in art/, by its place in the atlas.
enum class Picture : u8 {};

/// All the art in one image, with premultiplied alpha.
class Atlas {
 public:
  /// The size of the table in sprite.vert.
  static constexpr std::size_t max_pictures = 128;
  /// Pictures do not bleed into each other down to this level of detail.
  static constexpr i32 last_mip_level = 4;

  Atlas();

  const Image& image() const { return image_; }
  /// As fractions of the image, by `Picture`.
  std::span<const Rect> areas() const { return areas_; }
  const Rect& area(Picture picture) const { return areas_[static_cast<u8>(picture)]; }

  /// `name` is that of the drawing, without ".svg".
  std::optional<Picture> find(std::string_view name) const;
  /// The same for a drawing that must exist.
  Picture operator[](std::string_view name) const { return find(name).value(); }

 private:
  Image image_;
  std::vector<Rect> areas_;
  std::map<std::string_view, Picture> names_;
};

}  // namespace muster::render
