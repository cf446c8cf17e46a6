#pragma once

#include <array>

#include "sim/math/tile.hpp"

namespace muster::sim {

/// The middles of the deposits that one base mines, with gaps for workers between them.
using OreField = std::array<Tile, 7>;

/// An arc round the middle of `base`: to its right, and then turned clockwise by eighths of a turn.
constexpr OreField field_at(Tile base, i32 eighths) {
  constexpr OreField straight{{{7, 0}, {6, -3}, {6, 3}, {5, -6}, {5, 6}, {2, -7}, {2, 7}}};
  constexpr OreField slanted{{{6, 6}, {7, 3}, {3, 7}, {7, 0}, {0, 7}, {7, -3}, {-3, 7}}};
  OreField field = eighths % 2 == 0 ? straight : slanted;
  for (Tile& deposit : field) {
    for (i32 turn = 0; turn < eighths / 2; ++turn) deposit = {-deposit.y, deposit.x};
    deposit = base + deposit;
  }
  return field;
}

}  // namespace muster::sim
