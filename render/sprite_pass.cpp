#include "render/sprite_pass.hpp"

namespace muster::render {
namespace {

constexpr std::array<Attribute, 8> sprite_layout{{
    {Attribute::Type::floats, 4, offsetof(Sprite, at)},
    {Attribute::Type::floats, 2, offsetof(Sprite, half_size)},
    {Attribute::Type::floats, 2, offsetof(Sprite, begins)},
    {Attribute::Type::shorts, 2, offsetof(Sprite, heading)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, picture)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, life)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, tint)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, team)},
}};

}  // namespace

SpriteBatch::SpriteBatch(DrawCost& cost) : quads_(sprite_layout, sizeof(Sprite), cost) {}

void SpriteBatch::upload(std::span<const Sprites> layers) {
  std::size_t count = 0;
  for (const Sprites& layer : layers) count += layer.size();
  quads_.reserve(count);
  for (const Sprites& layer : layers) quads_.append(std::as_bytes(std::span{layer}));
}

SpritePass::SpritePass() : texture_(Texel::colour, atlas_.image().size, atlas_.image().pixels.data()) {
  texture_.make_mipmaps(Atlas::last_mip_level);
  program_.use();
  program_.set("sheets", atlas_.sheets());
  program_.set("atlas_size", Point{atlas_.image().size});
}

void SpritePass::begin(const Viewport& viewport, float now) const {
  set_blending(Blending::premultiplied);
  program_.use();
  program_.set("atlas", texture_, 0);
  program_.set("view", viewport);
  program_.set("now", now);
}

}  // namespace muster::render
