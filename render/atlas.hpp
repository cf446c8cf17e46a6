#pragma once

#include <glm/vec4.hpp>
#include <map>
#include <optional>
#include <span>

#include "render/image.hpp"

namespace muster::render {

/// One of the drawings in art/, by its place in the atlas.
enum class Picture : u8 {};

/// The drawing of that name, with premultiplied alpha.
Image load_drawing(std::string_view name);

/// All the art but the land's in one image, with premultiplied alpha. A drawing is a row of square frames. Under each
/// frame of a machine lie the slopes of its surface, by which the sprite shader lights it at any heading.
class Atlas {
 public:
  /// The size of the table in sprite.vert.
  static constexpr std::size_t max_pictures = 240;
  /// Frames do not bleed into each other down to this level of detail.
  static constexpr i32 last_mip_level = 4;

  Atlas();

  const Image& image() const { return image_; }
  /// By `Picture`, as the shaders take them: the left, top and side of the first frame in pixels, and 1 for a machine.
  std::span<const glm::vec4> sheets() const { return sheets_; }
  const glm::vec4& sheet(Picture picture) const { return sheets_[static_cast<u8>(picture)]; }
  /// Of the first frame, as fractions of the image.
  Rect area(Picture picture) const;
  u8 frames(Picture picture) const { return frames_[static_cast<u8>(picture)]; }

  /// `name` is that of the drawing, without ".svg".
  std::optional<Picture> find(std::string_view name) const;
  /// The same for a drawing that must exist.
  Picture operator[](std::string_view name) const { return find(name).value(); }

 private:
  Image image_;
  std::vector<glm::vec4> sheets_;
  std::vector<u8> frames_;
  std::map<std::string_view, Picture> names_;
};

}  // namespace muster::render
