#pragma once

#include <array>

#include "render/sprite.hpp"

namespace muster::render {

/// From the bottom up. Effects go under the first and under the last.
enum class Layer : u8 { ground_marks, structures, shadows, hulls, turrets, smoke, air, bars };

class Layers {
 public:
  Sprites& operator[](Layer layer) { return layers_[static_cast<u8>(layer)]; }
  const Sprites& operator[](Layer layer) const { return layers_[static_cast<u8>(layer)]; }

  void clear() {
    for (Sprites& layer : layers_) layer.clear();
  }
  /// From the bottom to `highest`, which is included.
  std::span<const Sprites> up_to(Layer highest) const { return std::span{layers_}.first(static_cast<u8>(highest) + 1); }

 private:
  std::array<Sprites, static_cast<u8>(Layer::bars) + 1> layers_;
};

}  // namespace muster::render
