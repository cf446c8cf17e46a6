#include "sim/space/quadtree.hpp"

#include <numeric>

namespace muster::sim {

Quadtree::Quadtree(i32 width, i32 height) {
  const u32 side = std::bit_ceil(static_cast<u32>(divide_rounding_up(std::max(width, height), leaf_side)));
  starts_.resize(side * side + 1);
  tags_.resize(std::size_t{side} * side);
  for (u32 nodes = side * side; nodes > 0; nodes /= 4) targets_.emplace_back(nodes);
}

void Quadtree::rebuild(Builder& builder, Executor& executor) {
  // A counting sort: count each leaf, sum the counts into ends, and fill backward until the ends are starts.
  std::ranges::fill(starts_, 0);
  u32* const starts = starts_.data();
  for (const u32 leaf : builder.leaves_) {
    if (leaf != Builder::absent) ++starts[leaf];
  }
  std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
  items_.resize(starts_.back());
  for (auto* values : {&packed_.x, &packed_.y, &packed_.radius}) values->resize(items_.size() + Packed::padding);
  builder.order_.resize(starts_.back());
  u32* const order = builder.order_.data();
  const u32* const leaves = builder.leaves_.data();
  for (auto index = static_cast<u32>(builder.leaves_.size()); index-- > 0;) {
    if (leaves[index] != Builder::absent) order[--starts[leaves[index]]] = index;
  }

  std::ranges::fill(targets_[0], 0);
  std::ranges::fill(tags_, 0);
  executor.for_each_chunk(chunk_count(), [&, order, leaves](u32 chunk, u32 /*worker*/) {
    const Item* const unsorted = builder.items_.data();
    Item* const sorted = items_.data();
    TargetMask* const targets = targets_[0].data();
    u8* const tags = tags_.data();
    i16* const x = packed_.x.data();
    i16* const y = packed_.y.data();
    i16* const radius = packed_.radius.data();
    const Run run = chunk_items(chunk);
    for (u32 at = run.first; at < run.first + run.count; ++at) {
      const Item item = unsorted[order[at]];
      const u32 leaf = leaves[order[at]];
      sorted[at] = item;
      x[at] = static_cast<i16>(item.position.x.raw >> 4);
      y[at] = static_cast<i16>(item.position.y.raw >> 4);
      radius[at] = static_cast<i16>(std::min(item.radius().raw, Fixed::one) >> 4);
      targets[leaf] |= item.target();
      tags[leaf] |= item.tags;
    }
  });

  for (std::size_t level = 1; level < targets_.size(); ++level) {
    const TargetMask* below = targets_[level - 1].data();
    for (TargetMask& targets : targets_[level]) {
      targets = below[0] | below[1] | below[2] | below[3];
      below += 4;
    }
  }
}

}  // namespace muster::sim
