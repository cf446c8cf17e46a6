#pragma once

#include "render/kit.hpp"
#include "render/sprite_pass.hpp"

namespace muster::render {

/// Pictures of types in their seats' colours, for the interface. Each is drawn when it is first asked for.
class Portraits {
 public:
  /// All three must outlive it.
  Portraits(const SpritePass& sprites, const Kit& kit, DrawCost& cost);

  TextureArea of(sim::TypeId type, sim::Seat seat);

 private:
  const SpritePass* sprites_;
  const Kit* kit_;
  SpriteBatch batch_;
  Canvas canvas_;
  std::vector<std::pair<sim::TypeId, sim::Seat>> portrayed_;
};

}  // namespace muster::render
