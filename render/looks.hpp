#pragma once

#include "render/atlas.hpp"
#include "sim/data/rules.hpp"

namespace muster::render {

/// How a type of entity is drawn.
struct Look {
  Picture body{};
  std::optional<Picture> turret;
  /// What it becomes from far away.
  Picture icon{};
  /// Of the body and the turret, in tiles.
  float half_size = 0;
  /// As `Sprite::height`.
  u8 height = 0;
};

/// By `TypeId`. A type has the drawings NAME and NAME_turret, or failing those, ones that suit what it does.
std::vector<Look> looks_of(const sim::Rules& rules, const Atlas& atlas);

}  // namespace muster::render
