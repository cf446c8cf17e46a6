#include "sim/space/jump_table.hpp"

namespace muster::sim {
namespace {

/// Visits every node and way of `area`, each after the entries that it is derived from.
void in_dependency_order(const TileRect& area, auto&& visit) {
  for (const auto& ways : {straight_ways, diagonal_ways}) {
    for (const Compass way : ways) {
      const Tile step = step_of(way);
      area.for_each([&](Tile node) {
        visit(Tile{step.x > 0 ? area.left + area.right - 1 - node.x : node.x,
                   step.y > 0 ? area.top + area.bottom - 1 - node.y : node.y},
              way);
      });
    }
  }
}

}  // namespace

JumpTable::JumpTable(const Passability& passability, Girth girth)
    : girth_(girth),
      width_(passability.bounds().width()),
      entries_(static_cast<std::size_t>(width_) * passability.bounds().height()) {
  in_dependency_order(passability.bounds(),
                      [&](Tile node, Compass way) { entry(node, way) = derive(passability, node, way); });
}

void JumpTable::repair(const Passability& passability, const TileRect& changed) {
  // A tile is part of wide nodes one step away, and an entry looks at nodes one step further.
  in_dependency_order(changed.grown(2).clipped_to(passability.bounds()),
                      [&](Tile node, Compass way) { settle(passability, node, way); });
}

u8 JumpTable::derive(const Passability& passability, Tile node, Compass way) const {
  const auto open = [&](i32 eighths) {
    return passability.clearance(girth_, node + step_of(turned(way, eighths))) != 0;
  };
  const u8 room = passability.clearance(girth_, node);
  const bool by_wall = room == 1;
  if (room == 0 || (by_wall && !open(0))) return 0;
  const Tile next = node + step_of(way);
  const u8 onward = entry(next, way);
  if (is_diagonal(way)) {
    if (by_wall && !(open(-1) && open(1))) return 0;
    if (meets_jump_point(next, turned(way, -1)) || meets_jump_point(next, turned(way, 1))) return 1;
    return onward == longest_diagonal ? onward : static_cast<u8>(onward + 1);
  }
  if (by_wall && ((!open(-2) && open(-1)) || (!open(2) && open(1)))) return jump_point_bit | 1;
  return (onward & longest_straight) == longest_straight ? onward : static_cast<u8>(onward + 1);
}

void JumpTable::settle(const Passability& passability, Tile node, Compass way) {
  for (; passability.bounds().contains(node); node = node - step_of(way)) {
    const u8 difference = entry(node, way) ^ derive(passability, node, way);
    if (difference == 0) return;
    entry(node, way) ^= difference;
    if ((difference & jump_point_bit) == 0) continue;
    for (const Compass diagonal : {turned(way, -1), turned(way, 1)}) {
      settle(passability, node - step_of(diagonal), diagonal);
    }
  }
}

}  // namespace muster::sim
