#pragma once

#include <array>
#include <span>
#include <vector>

#include "sim/executor.hpp"
#include "sim/math/tile.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

/// Bit t: a target of team t on the ground. Bit 16 + t: one in the air.
using TargetMask = u32;

constexpr TargetMask targets_of(TeamMask teams, bool ground, bool air) {
  return (ground ? TargetMask{teams} : 0) | (air ? TargetMask{teams} << 16U : 0);
}

/// A complete quadtree in flat arrays. Items are sorted by the Morton code of the leaf that holds their middle, so
/// every node's items are one run, and each node knows which targets lie below it. It is rebuilt every tick.
class Quadtree {
 public:
  static constexpr i32 leaf_side_bits = 2;
  static constexpr i32 leaf_side = 1 << leaf_side_bits;

  struct Item {
    Vec2 position;
    Row row = no_row;
    /// In 1,024ths of a tile.
    u16 coarse_radius = 0;
    /// The index of its bit in a `TargetMask`, or `no_target`.
    u8 target_bit = no_target;
    /// For the caller; the tree does not read it.
    u8 tag = 0;

    static constexpr u8 no_target = 32;
    constexpr Fixed radius() const { return {coarse_radius << 6}; }
    constexpr TargetMask target() const { return static_cast<TargetMask>(u64{1} << target_bit); }
    friend constexpr bool operator==(const Item&, const Item&) = default;
  };

  /// A square of `2^level` leaves a side, counted in such squares from the top left.
  struct Node {
    i32 level = 0;
    Tile at;

    constexpr TileRect tiles() const {
      const i32 side = leaf_side << level;
      return TileRect::square({at.x * side, at.y * side}, side);
    }
    constexpr Node child(i32 quarter) const { return {level - 1, {at.x * 2 + quarter % 2, at.y * 2 + quarter / 2}}; }
  };

  /// Working memory of a rebuild, which need not be copied with the tree.
  struct Scratch {
    std::vector<u32> leaves;
    std::vector<u32> order;
  };

  Quadtree() = default;
  Quadtree(i32 width, i32 height);

  Node root() const { return {static_cast<i32>(targets_.size()) - 1, {}}; }
  std::span<const Item> items() const { return items_; }
  std::span<const Item> items_in(Node node) const {
    const u32 first_leaf = morton(node.at) << (2 * node.level);
    return {items_.data() + starts_[first_leaf], items_.data() + starts_[first_leaf + (1U << (2 * node.level))]};
  }
  TargetMask targets_in(Node node) const { return targets_[node.level][morton(node.at)]; }

  /// Calls `visit(item)` for each item whose middle is in `box` and, unless `wanted` is 0, that is such a target.
  void for_each_in(const Box& box, TargetMask wanted, auto&& visit) const { descend(root(), box, wanted, visit); }

  static constexpr u32 morton(Tile at) { return spread(at.x) | spread(at.y) << 1U; }

  friend bool operator==(const Quadtree&, const Quadtree&) = default;

 private:
  static constexpr u32 spread(i32 byte) {
    auto bits = static_cast<u32>(byte);
    bits = (bits | bits << 4U) & 0x0f0fU;
    bits = (bits | bits << 2U) & 0x3333U;
    return (bits | bits << 1U) & 0x5555U;
  }

  void descend(Node node, const Box& box, TargetMask wanted, auto& visit) const {
    const auto inside = items_in(node);
    if (inside.empty() || !node.tiles().box().overlaps(box) || (wanted != 0 && (targets_in(node) & wanted) == 0))
      return;
    if (node.level > 0 && inside.size() > 8) {
      for (i32 quarter = 0; quarter < 4; ++quarter) descend(node.child(quarter), box, wanted, visit);
      return;
    }
    for (const Item& item : inside) {
      if (box.contains(item.position) && (wanted == 0 || (item.target() & wanted) != 0)) visit(item);
    }
  }

  std::vector<Item> items_;
  /// Where each leaf's items begin, and one more for the end.
  std::vector<u32> starts_;
  /// By level, from the leaves up.
  std::vector<std::vector<TargetMask>> targets_;
};

}  // namespace muster::sim
