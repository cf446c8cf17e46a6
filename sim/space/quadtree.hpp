#pragma once

#include <algorithm>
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
    /// Flags of the caller's, which the tree gathers for each leaf.
    u8 tags = 0;

    static constexpr u8 no_target = 32;
    static constexpr u16 coarse(Fixed radius) { return static_cast<u16>(radius.raw >> 6); }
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

  struct Run {
    u32 first = 0;
    u32 count = 0;
  };

  /// The items' circles in 4,096ths of a tile, for testing many at once. Radii stop at one tile. Positions wrap
  /// round, but differences between neighbouring leaves come out right.
  struct Packed {
    /// So many values follow the last, for a load that runs past it.
    static constexpr u32 padding = 32;

    std::vector<i16> x;
    std::vector<i16> y;
    std::vector<i16> radius;
  };

  /// The input and working memory of a rebuild, which need not be copied with the tree.
  class Builder {
   public:
    void resize(u32 count) {
      items_.resize(count);
      leaves_.resize(count);
    }
    // Each index takes one of these two, on any thread.
    void put(u32 index, const Item& item) {
      items_[index] = item;
      leaves_[index] = morton(leaf_at(item.position).at);
    }
    void leave_out(u32 index) { leaves_[index] = absent; }

   private:
    friend Quadtree;
    static constexpr u32 absent = 0xffff'ffff;

    /// A run of indices that one thread sorts, by leaf.
    struct Stripe {
      /// All zero between rebuilds, so that nobody has to write to the leaves that stay empty.
      std::vector<u32> counts;
      std::vector<u32> firsts;
    };

    std::vector<Item> items_;
    std::vector<u32> leaves_;
    std::vector<u32> order_;
    std::vector<Stripe> stripes_;
  };

  Quadtree() = default;
  Quadtree(i32 width, i32 height);

  /// Items lie on the map. Within a leaf they keep the order of their indices.
  void rebuild(Builder& builder, Executor& executor);

  static constexpr Node leaf_at(Vec2 point) {
    return {0, {point.x.floor() >> leaf_side_bits, point.y.floor() >> leaf_side_bits}};
  }
  /// The nodes of `level` that `box` touches.
  TileRect nodes_under(const Box& box, i32 level) const {
    const i32 shift = Fixed::fraction_bits + leaf_side_bits + level;
    const TileRect touched{box.min.x.raw >> shift, box.min.y.raw >> shift, (box.max.x.raw >> shift) + 1,
                           (box.max.y.raw >> shift) + 1};
    return touched.clipped_to(TileRect::square({}, 1 << (root().level - level)));
  }

  Node root() const { return {static_cast<i32>(targets_.size()) - 1, {}}; }
  std::span<const Item> items() const { return items_; }
  std::span<const Item> items_in(Node node) const {
    const u32 first_leaf = morton(node.at) << (2 * node.level);
    return {items_.data() + starts_[first_leaf], items_.data() + starts_[first_leaf + (1U << (2 * node.level))]};
  }
  TargetMask targets_in(Node node) const { return targets_[node.level][morton(node.at)]; }
  const Packed& packed() const { return packed_; }
  // Of the leaf with that Morton code.
  Run leaf_items(u32 code) const { return {starts_[code], starts_[code + 1] - starts_[code]}; }
  u8 leaf_tags(u32 code) const { return tags_[code]; }

  /// The items are split between leaves into this many chunks of about equal size.
  u32 chunk_count() const { return static_cast<u32>((items_.size() + chunk_size - 1) / chunk_size); }
  Run chunk_items(u32 chunk) const {
    const auto start = [&](u32 index) {
      return *std::ranges::lower_bound(starts_, std::min(index * chunk_size, starts_.back()));
    };
    return {start(chunk), start(chunk + 1) - start(chunk)};
  }

  /// Calls `visit(chunk, worker)` for each, in parallel. They are offered in the order of their items' indices, so that
  /// a thread meets the rows that it had in the phase before.
  void for_each_chunk(Executor& executor, auto&& visit) const {
    executor.for_each_chunk(chunk_count(), [&](u32 turn, u32 worker) { visit(schedule_[turn].second, worker); });
  }

  /// Calls `offer(item)` for the `wanted` targets whose middles may be within `reach` of `from`, near ones first.
  /// It returns the squared distance beyond which it wants no more.
  void search(Vec2 from, Fixed reach, TargetMask wanted, auto&& offer) const {
    const i32 level =
        std::min(root().level, static_cast<i32>(std::bit_width(static_cast<u32>(reach.floor()) >> leaf_side_bits)));
    const Tile leaf = leaf_at(from).at;
    const Tile home{leaf.x >> level, leaf.y >> level};
    i64 bound = reach.squared();
    search_below({level, home}, from, wanted, bound, offer);
    nodes_under(Box::around(from, reach), level).for_each([&](Tile at) {
      if (at != home && (targets_in({level, at}) & wanted) != 0) search_below({level, at}, from, wanted, bound, offer);
    });
  }

  /// Calls `visit(item)` for each item whose middle is in `box` and, unless `wanted` is 0, that is such a target.
  void for_each_in(const Box& box, TargetMask wanted, auto&& visit) const { descend(root(), box, wanted, visit); }

  static constexpr u32 morton(Tile at) { return spread[at.x] + 2U * spread[at.y]; }

 private:
  static constexpr u32 chunk_size = 2048;

  /// Fills `starts_`, and the builder's order.
  void sort(Builder& builder, Executor& executor);

  void search_below(Node node, Vec2 from, TargetMask wanted, i64& bound, auto& offer) const {
    if ((targets_in(node) & wanted) == 0) return;
    const Box box = node.tiles().box();
    if (distance_squared(box.nearest_to(from), from) > bound) return;
    if (node.level > 0) {
      const Vec2 centre = box.centre();
      const i32 nearest = (from.x >= centre.x ? 1 : 0) + (from.y >= centre.y ? 2 : 0);
      for (i32 step = 0; step < 4; ++step) search_below(node.child(nearest ^ step), from, wanted, bound, offer);
      return;
    }
    for (const Item& item : items_in(node)) {
      if ((item.target() & wanted) != 0 && distance_squared(item.position, from) <= bound) {
        bound = std::min<i64>(bound, offer(item));
      }
    }
  }

  /// Each bit of a byte, moved to twice its place.
  static constexpr auto spread = [] {
    std::array<u16, 256> table{};
    for (u32 byte = 1; byte < table.size(); ++byte) table[byte] = static_cast<u16>(table[byte / 2] * 4 + byte % 2);
    return table;
  }();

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
  Packed packed_;
  /// An index from each chunk, and the chunk; sorted.
  std::vector<std::pair<u32, u32>> schedule_;
  /// Where each leaf's items begin, and one more for the end.
  std::vector<u32> starts_;
  /// By level, from the leaves up.
  std::vector<std::vector<TargetMask>> targets_;
  /// By leaf.
  std::vector<u8> tags_;
};

}  // namespace muster::sim
