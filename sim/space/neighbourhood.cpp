#include "sim/space/neighbourhood.hpp"

namespace muster::sim {

void Neighbourhood::gather(const Quadtree& tree, Quadtree::Node leaf, u8 tags, Fixed largest) {
  count_ = 0;
  add(tree.items_in(leaf), tags, leaf.tiles().box());
  own_count_ = count_;
  if (count_ == 0) return;

  Box own{item(0).position, item(0).position};
  Fixed own_largest;
  for (u32 index = 0; index < count_; ++index) {
    const Vec2 at = item(index).position;
    own = {{std::min(own.min.x, at.x), std::min(own.min.y, at.y)},
           {std::max(own.max.x, at.x), std::max(own.max.y, at.y)}};
    own_largest = std::max(own_largest, item(index).radius());
  }
  const Box reach = own.grown(own_largest);
  tree.nodes_under(reach.grown(largest), 0).for_each([&](Tile at) {
    if (at != leaf.at) add(tree.items_in({0, at}), tags, reach);
  });

  for (u32 index = 0; index < count_; ++index) {
    const Item& near = item(index);
    x_[index] = static_cast<i16>(near.position.x.raw >> 4);
    y_[index] = static_cast<i16>(near.position.y.raw >> 4);
    radius_[index] = static_cast<i16>(near.radius().raw >> 4);
  }
}

void Neighbourhood::add(std::span<const Item> items, u8 tags, const Box& reach) {
  if (const std::size_t needed = count_ + items.size() + std::size_t{2} * lanes; items_.size() < needed) {
    items_.resize(needed * 2);
    for (auto* values : {&x_, &y_, &radius_}) values->resize(needed * 2);
  }
  const Item** next = items_.data() + count_;
  const Box box = reach;
  // Without a branch, since about half of a neighbouring leaf passes.
  for (const Item& near : items) {
    const i32 outside = std::max({box.min.x.raw - near.position.x.raw, near.position.x.raw - box.max.x.raw,
                                  box.min.y.raw - near.position.y.raw, near.position.y.raw - box.max.y.raw});
    *next = &near;
    next += static_cast<int>(outside < near.radius().raw) & static_cast<int>((near.tags & tags) != 0);
  }
  count_ = static_cast<u32>(next - items_.data());
}

}  // namespace muster::sim
