#include "sim/space/quadtree.hpp"

#include <numeric>
#include <utility>

namespace muster::sim {

Quadtree::Quadtree(i32 width, i32 height) {
  const u32 side = std::bit_ceil(static_cast<u32>(divide_rounding_up(std::max(width, height), leaf_side)));
  starts_.resize(side * side + 1);
  tags_.resize(std::size_t{side} * side);
  for (u32 nodes = side * side; nodes > 0; nodes /= 4) targets_.emplace_back(nodes);
}

// A counting sort, whose result is the same for any number of stripes.
void Quadtree::sort(Builder& builder, Executor& executor) {
  constexpr u32 shortest_stripe = 16'384;
  const auto count = static_cast<u32>(builder.leaves_.size());
  const u32 stripes = std::clamp(count / shortest_stripe, 1U, executor.workers());
  builder.stripes_.resize(stripes);
  for (Builder::Stripe& stripe : builder.stripes_) {
    stripe.counts.resize(tags_.size());
    stripe.firsts.resize(tags_.size());
  }
  const auto for_each_backward = [&](u32 stripe, auto&& visit) {
    const u32* const leaves = builder.leaves_.data();
    for (u32 index = count * (stripe + 1) / stripes, first = count * stripe / stripes; index-- > first;) {
      if (leaves[index] != Builder::absent) visit(index, leaves[index]);
    }
  };

  executor.for_each_chunk(stripes, [&](u32 stripe, u32 /*worker*/) {
    u32* const counts = builder.stripes_[stripe].counts.data();
    for_each_backward(stripe, [&](u32 /*index*/, u32 leaf) { ++counts[leaf]; });
  });
  // Most of a map is empty, and is passed over a group of leaves at a time.
  const auto group = static_cast<u32>(std::min<std::size_t>(16, tags_.size()));
  u32 total = 0;
  for (u32 first = 0; first < tags_.size(); first += group) {
    u32 any = 0;
    for (const Builder::Stripe& stripe : builder.stripes_)
      any = std::reduce(&stripe.counts[first], &stripe.counts[first] + group, any);
    std::fill_n(&starts_[first], group, total);
    for (u32 leaf = first; any != 0 && leaf < first + group; ++leaf) {
      starts_[leaf] = total;
      for (Builder::Stripe& stripe : builder.stripes_)
        stripe.firsts[leaf] = std::exchange(total, total + stripe.counts[leaf]);
    }
  }
  starts_.back() = total;
  builder.order_.resize(total);
  executor.for_each_chunk(stripes, [&](u32 stripe, u32 /*worker*/) {
    u32* const counts = builder.stripes_[stripe].counts.data();
    const u32* const firsts = builder.stripes_[stripe].firsts.data();
    u32* const order = builder.order_.data();
    for_each_backward(stripe, [&](u32 index, u32 leaf) { order[firsts[leaf] + --counts[leaf]] = index; });
  });
}

void Quadtree::rebuild(Builder& builder, Executor& executor) {
  sort(builder, executor);
  items_.resize(starts_.back());
  for (auto* values : {&packed_.x, &packed_.y, &packed_.radius}) values->resize(items_.size() + Packed::padding);
  const u32* const order = builder.order_.data();
  const u32* const leaves = builder.leaves_.data();

  schedule_.resize(chunk_count());
  for (u32 chunk = 0; chunk < chunk_count(); ++chunk) {
    schedule_[chunk] = {order[std::min(chunk * chunk_size + chunk_size / 2, starts_.back() - 1)], chunk};
  }
  std::ranges::sort(schedule_);

  std::ranges::fill(targets_[0], 0);
  std::ranges::fill(tags_, 0);
  for_each_chunk(executor, [&, order, leaves](u32 chunk, u32 /*worker*/) {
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
