#pragma once

#include "sim/space/passability.hpp"

namespace muster::sim {

/// A clear line across a path, with its ends as a walker sees them.
struct Gate {
  Vec2 left;
  Vec2 right;
};

/// From a corner of a path outward, up to `width` long, for a crowd to round the corner abreast.
Gate gate_at(const Passability& passability, Girth girth, Tile before, Tile corner, Tile after, Fixed width);

}  // namespace muster::sim
