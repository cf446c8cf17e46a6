#pragma once

#include "sim/math/vec2.hpp"

namespace muster::sim {

struct Tile {
  i32 x = 0;
  i32 y = 0;

  friend constexpr bool operator==(Tile, Tile) = default;
  friend constexpr Tile operator+(Tile a, Tile b) { return {a.x + b.x, a.y + b.y}; }
  friend constexpr Tile operator-(Tile a, Tile b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Tile tile_at(Vec2 point) { return {point.x.floor(), point.y.floor()}; }
constexpr Vec2 corner_of(Tile tile) { return {Fixed::whole(tile.x), Fixed::whole(tile.y)}; }
constexpr Vec2 middle_of(Tile tile) { return corner_of(tile) + Vec2{half_tile, half_tile}; }

/// The tiles from `left` and `top` up to, but without, `right` and `bottom`.
struct TileRect {
  i32 left = 0;
  i32 top = 0;
  i32 right = 0;
  i32 bottom = 0;

  static constexpr TileRect square(Tile top_left, i32 side) {
    return {top_left.x, top_left.y, top_left.x + side, top_left.y + side};
  }

  friend constexpr bool operator==(const TileRect&, const TileRect&) = default;
  constexpr i32 width() const { return right - left; }
  constexpr i32 height() const { return bottom - top; }
  constexpr bool empty() const { return right <= left || bottom <= top; }
  constexpr bool contains(Tile tile) const {
    return tile.x >= left && tile.x < right && tile.y >= top && tile.y < bottom;
  }
  constexpr TileRect grown(i32 margin) const { return {left - margin, top - margin, right + margin, bottom + margin}; }
  constexpr TileRect clipped_to(const TileRect& other) const {
    return {std::max(left, other.left), std::max(top, other.top), std::min(right, other.right),
            std::min(bottom, other.bottom)};
  }
  constexpr bool overlaps(const TileRect& other) const { return !clipped_to(other).empty(); }
  constexpr Box box() const { return {corner_of({left, top}), corner_of({right, bottom})}; }

  constexpr void for_each(auto&& visit) const {
    for (i32 y = top; y < bottom; ++y) {
      for (i32 x = left; x < right; ++x) visit(Tile{x, y});
    }
  }
};

}  // namespace muster::sim
