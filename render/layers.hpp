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
  /// Adds the layers from `lowest` to `highest`, both included.
  void append_to(Sprites& sprites, Layer lowest, Layer highest) const {
    for (u8 layer = static_cast<u8>(lowest); layer <= static_cast<u8>(highest); ++layer)
      sprites.insert(sprites.end(), layers_[layer].begin(), layers_[layer].end());
  }

 private:
  std::array<Sprites, static_cast<u8>(Layer::bars) + 1> layers_;
};

}  // namespace muster::render
