#pragma once

#include <vector>

#include "sim/space/quadtree.hpp"

namespace muster::sim {

/// Finds the circles of a quadtree that overlap, for radii of up to a tile. It works in three flat loops, which
/// leave the processor no branch to mispredict: ranges to test, then the lanes of each that pass, then pairs.
class OverlapFinder {
 public:
  /// Of a pile deeper than this in one leaf, each item meets only so many, which bounds the work.
  static constexpr u32 deepest_pile = 128;

  /// Calls `visit(a, b)` with the indices of overlapping items, once for each pair over all chunks. Item `a` is of
  /// this chunk, and `b` may be of any. Pairs are left out if neither's leaf has one of `tags`.
  void for_each_pair(const Quadtree& tree, u32 chunk, u8 tags, auto&& visit) {
    list_ranges(tree, chunk, tags);
    test_ranges(tree);
    const Quadtree::Item* const items = tree.items().data();
    const Hit* const end = hits_.data() + hit_count_;
    const Hit* hit = hits_.data();
    for (u32 lanes = hit->lanes; hit != end;) {
      const u32 a = hit->item;
      const u32 b = hit->first + std::countr_zero(lanes);
      lanes &= lanes - 1;
      const u32 spent = lanes == 0 ? 1 : 0;
      hit += spent;
      lanes |= hit->lanes & (0 - spent);
      if (distance_squared(items[a].position, items[b].position) < (items[a].radius() + items[b].radius()).squared())
        visit(a, b);
    }
  }

 private:
  /// An item, and a run of others that it may touch.
  struct Range {
    u32 item = 0;
    u32 first = 0;
    u32 count = 0;
  };

  /// An item, and a bit for each other from `first` on that it very likely touches.
  struct Hit {
    u32 item = 0;
    u32 first = 0;
    u32 lanes = 0;
  };

  void list_ranges(const Quadtree& tree, u32 chunk, u8 tags);
  void test_ranges(const Quadtree& tree);

  // Both are longer than their counts, so that an entry can be written before it is known to be wanted.
  std::vector<Range> ranges_;
  std::vector<Hit> hits_;
  std::size_t range_count_ = 0;
  std::size_t hit_count_ = 0;
};

}  // namespace muster::sim
