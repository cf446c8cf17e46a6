#pragma once

#include "render/gl.hpp"
#include "render/sprite.hpp"

namespace muster::render {

/// Sprites on the graphics card: one draw call.
class SpriteBatch {
 public:
  explicit SpriteBatch(DrawCost& cost);

  void upload(const Sprites& sprites) { quads_.upload(std::as_bytes(std::span{sprites})); }
  /// One after another.
  void upload(std::span<const Sprites> layers);
  void draw() const { quads_.draw(); }

 private:
  Quads quads_;
};

/// The atlas and the shader that draws from it. One serves a window for all its matches.
class SpritePass {
 public:
  SpritePass();

  const Atlas& atlas() const { return atlas_; }
  const Texture& texture() const { return texture_; }
  TextureArea symbol(std::string_view name) const { return {texture_.id(), atlas_.area(atlas_[name])}; }

  /// Readies the drawing of batches. `now` is in ticks.
  void begin(const Viewport& viewport, float now) const;

 private:
  Atlas atlas_;
  Texture texture_;
  Program program_{"sprite"};
};

}  // namespace muster::render
