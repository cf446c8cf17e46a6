#include "sim/space/passability.hpp"

#include <cstdlib>

namespace muster::sim {

Passability::Passability(const Map& map) : width_(map.width), height_(map.height) {
  for (auto& grid : clearance_) grid.assign(static_cast<std::size_t>(width_ + 2) * (height_ + 2), 0);
  bounds().for_each([&](Tile tile) { clearance_[0][index(tile)] = is_open(map.at(tile)) ? 1 : 0; });
  refresh(bounds());
}

void Passability::set_blocked(const TileRect& area, bool blocked) {
  area.for_each([&](Tile tile) { clearance_[0][index(tile)] = blocked ? 0 : 1; });
  refresh(area);
}

void Passability::refresh(const TileRect& changed) {
  const auto& tiles = clearance_[0];
  changed.grown(1).clipped_to(bounds()).for_each([&](Tile node) {
    const std::size_t upper = index(node);
    const std::size_t lower = upper + width_ + 2;
    clearance_[1][upper] = std::min({tiles[upper], tiles[upper + 1], tiles[lower], tiles[lower + 1]});
  });
  for (const Girth girth : girths) measure_clearance(girth, changed.grown(max_clearance + 1).clipped_to(bounds()));
}

// Two sweeps of a distance transform. The nodes round `area` are too far from the change to be wrong.
void Passability::measure_clearance(Girth girth, const TileRect& area) {
  u8* const grid = clearance_[static_cast<u8>(girth)].data();
  const auto nearest_behind = [&](const u8* node, std::ptrdiff_t way) {
    const u8* const row_behind = node - way * (width_ + 2);
    return static_cast<u8>(std::min({node[-way], row_behind[-1], row_behind[0], row_behind[1]}) + 1);
  };
  area.for_each([&](Tile tile) {
    if (u8& node = grid[index(tile)]; node != 0) node = max_clearance;
  });
  area.for_each([&](Tile tile) {
    u8* const node = grid + index(tile);
    *node = std::min(*node, nearest_behind(node, 1));
  });
  area.for_each([&](Tile tile) {
    u8* const node = grid + index({area.left + area.right - 1 - tile.x, area.top + area.bottom - 1 - tile.y});
    *node = std::min(*node, nearest_behind(node, -1));
  });
}

std::optional<Tile> Passability::first_obstruction(Girth girth, Vec2 from, Vec2 to) const {
  from -= node_shift(girth);
  to -= node_shift(girth);
  Tile node = tile_at(from);
  if (!open(girth, node)) return node;
  const Tile last = tile_at(to);
  const Tile way{to.x < from.x ? -1 : 1, to.y < from.y ? -1 : 1};
  const i64 run = abs(to.x - from.x).raw;
  const i64 rise = abs(to.y - from.y).raw;
  // Distances from `from` to the far sides of the node that the line is in.
  i64 to_side = abs(Fixed::whole(node.x + (way.x > 0 ? 1 : 0)) - from.x).raw;
  i64 to_end = abs(Fixed::whole(node.y + (way.y > 0 ? 1 : 0)) - from.y).raw;
  const auto advance = [&](i32 across, i32 down) {
    node = node + Tile{across * way.x, down * way.y};
    to_side += i64{across} * Fixed::one;
    to_end += i64{down} * Fixed::one;
  };
  const auto crossings = [](i64 reached, i64 next_side) {
    return reached < next_side ? 0 : static_cast<i32>((reached - next_side) / Fixed::one) + 1;
  };

  for (i32 room = clearance(girth, node);;) {
    const i32 leap = room - 1;
    if (std::max(std::abs(last.x - node.x), std::abs(last.y - node.y)) <= leap) return std::nullopt;
    const Tile before = node;
    if (leap >= 2 && run >= rise) {
      const i32 down = crossings((to_side + i64{leap - 1} * Fixed::one) * rise / run, to_end);
      advance(leap, std::min(down, std::abs(last.y - node.y)));
    } else if (leap >= 2) {
      const i32 across = crossings((to_end + i64{leap - 1} * Fixed::one) * run / rise, to_side);
      advance(std::min(across, std::abs(last.x - node.x)), leap);
    } else {
      const i64 order = node.x == last.x ? 1 : node.y == last.y ? -1 : to_side * rise - to_end * run;
      if (order == 0 && (clearance(girth, {node.x + way.x, node.y}) == 0 ||  //
                         clearance(girth, {node.x, node.y + way.y}) == 0)) {
        return node;
      }
      advance(order <= 0 ? 1 : 0, order >= 0 ? 1 : 0);
    }
    room = clearance(girth, node);
    if (room == 0) return before;
  }
}

Vec2 Passability::furthest_along(Girth girth, Vec2 from, Vec2 to) const {
  const auto last_open = first_obstruction(girth, from, to);
  return last_open ? middle_of(girth, *last_open) : to;
}

Vec2 Passability::slide_by_wall(Vec2 from, Vec2 step, Fixed radius) const {
  Vec2 to = from + step;
  const Tile under = tile_at(to);
  if (clearance(Girth::narrow, under) == 0) return from;

  const auto blocked = [&](i32 x, i32 y) { return clearance(Girth::narrow, under + Tile{x, y}) == 0; };
  const Box tile = TileRect::square(under, 1).box();
  const auto clear_of_sides = [&](Vec2 point) {
    if (blocked(-1, 0)) point.x = std::max(point.x, tile.min.x + radius);
    if (blocked(1, 0)) point.x = std::min(point.x, tile.max.x - radius);
    if (blocked(0, -1)) point.y = std::max(point.y, tile.min.y + radius);
    if (blocked(0, 1)) point.y = std::min(point.y, tile.max.y - radius);
    return point;
  };
  to = clear_of_sides(to);
  Vec2 push;
  for (const Tile corner : {Tile{0, 0}, Tile{1, 0}, Tile{0, 1}, Tile{1, 1}}) {
    const Tile toward{corner.x * 2 - 1, corner.y * 2 - 1};
    if (!blocked(toward.x, toward.y) || blocked(toward.x, 0) || blocked(0, toward.y)) continue;
    const Vec2 away = to - corner_of(under + corner);
    if (length_squared(away) >= radius.squared()) continue;
    const Bearing out = bearing(away);
    push += out.direction * (radius - out.distance);
  }
  to = clear_of_sides(to + push);
  // A wall turns a step aside, and must not lengthen it.
  if (step != Vec2{}) to = from + limited(to - from, bearing(step).distance);
  const Girth girth = girth_of(radius);
  const Tile left = node_at(girth, from);
  const Tile entered = node_at(girth, to);
  // The pushes of two facing corners cancel, which would let a wide circle squeeze between them.
  const bool squeezed = open(girth, left) && !open(girth, {left.x, entered.y}) && !open(girth, {entered.x, left.y});
  return open(girth, entered) && !squeezed ? to : from;
}

}  // namespace muster::sim
