#include "render/sprite_pass.hpp"

namespace muster::render {
namespace {

constexpr std::array<Attribute, 7> sprite_layout{{
    {Attribute::Type::floats, 4, offsetof(Sprite, at)},
    {Attribute::Type::floats, 2, offsetof(Sprite, half_size)},
    {Attribute::Type::floats, 2, offsetof(Sprite, begins)},
    {Attribute::Type::shorts, 2, offsetof(Sprite, heading)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, picture)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, tint)},
    {Attribute::Type::bytes, 4, offsetof(Sprite, team)},
}};

}  // namespace

SpriteBatch::SpriteBatch(DrawCost& cost) : quads_(sprite_layout, sizeof(Sprite), cost) {}

SpritePass::SpritePass() : texture_(Texel::colour, atlas_.image().size, atlas_.image().pixels.data()) {
  texture_.make_mipmaps(Atlas::last_mip_level);
  program_.use();
  program_.set("pictures", atlas_.areas());
}

void SpritePass::begin(const Viewport& viewport, float now) const {
  set_blending(Blending::premultiplied);
  program_.use();
  program_.set("atlas", texture_, 0);
  program_.set("view", viewport);
  program_.set("now", now);
}

void SpritePass::draw_shadows(const SpriteBatch& batch) const {
  program_.set("shadow", 1.0F);
  batch.draw();
  program_.set("shadow", 0.0F);
}

}  // namespace muster::render
