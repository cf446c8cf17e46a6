#include "sim/space/overlaps.hpp"

#include "sim/hot_loop.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace muster::sim {
namespace {

constexpr u32 lane_count = Quadtree::Packed::padding;

/// For joining conditions without the branches of `&&`.
constexpr u32 bit_if(bool condition) { return condition ? 1 : 0; }

/// A bit for each byte that is not zero; each is 0 or 255.
inline u32 bits_of(const std::array<u8, lane_count>& flags) {
  u32 bits = 0;
#ifdef __SSE2__
  for (u32 lane = 0; lane < lane_count; lane += 16) {
    bits |= static_cast<u32>(_mm_movemask_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(&flags[lane]))))
            << lane;
  }
#else
  for (u32 lane = 0; lane < lane_count; ++lane) bits |= (flags[lane] & 1U) << lane;
#endif
  return bits;
}

/// A bit for each of the `lane_count` items from `first` on that may touch `item`. It errs only toward yes.
/// The compiler turns the loop into a few vector instructions.
inline u32 near_lanes(const i16* x, const i16* y, const i16* radius, std::size_t item, std::size_t first) {
  const auto square = [](int wrapped) {
    const auto value = static_cast<i16>(wrapped);
    return static_cast<i16>(value * value >> 16);
  };
  std::array<u8, lane_count> near;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const auto apart = static_cast<i16>(square(x[first + lane] - x[item]) + square(y[first + lane] - y[item]));
    near[lane] = apart > square(radius[first + lane] + radius[item] + 2) ? 0 : 0xff;
  }
  return bits_of(near);
}

}  // namespace

MUSTER_HOT_LOOP void OverlapFinder::list_ranges(const Quadtree& tree, u32 chunk, u8 tags) {
  // Each leaf looks at the half of its neighbours that come after it in reading order.
  constexpr std::array<Tile, 4> onward{{{1, 0}, {-1, 1}, {0, 1}, {1, 1}}};
  const Quadtree::Run own_chunk = tree.chunk_items(chunk);
  ranges_.resize(std::max(ranges_.size(), (onward.size() + 1) * own_chunk.count + 1));
  const Quadtree::Item* const items = tree.items().data();
  const i32 last_leaf = (1 << tree.root().level) - 1;
  Range* next = ranges_.data();
  const auto add_if = [&](u32 wanted, u32 item, Quadtree::Run others) {
    *next = {item, others.first, others.count};
    next += wanted & bit_if(others.count != 0);
  };

  for (u32 item = own_chunk.first; item < own_chunk.first + own_chunk.count;) {
    const Quadtree::Node leaf = Quadtree::leaf_at(items[item].position);
    const u32 code = Quadtree::morton(leaf.at);
    const u32 end = item + tree.leaf_items(code).count;
    const u8 own_tags = tree.leaf_tags(code);
    std::array<Quadtree::Run, onward.size()> beside;
    u32 wanted = own_tags & tags;
    for (std::size_t way = 0; way < onward.size(); ++way) {
      const Tile at = leaf.at + onward[way];
      const u32 exists = bit_if(static_cast<u32>(at.x | at.y) <= static_cast<u32>(last_leaf));
      const u32 other = Quadtree::morton({at.x & last_leaf, at.y & last_leaf});
      const u32 stirred = bit_if(((own_tags | tree.leaf_tags(other)) & tags) != 0);
      beside[way] = tree.leaf_items(other);
      beside[way].count = std::min(beside[way].count, deepest_pile) * (exists & stirred);
      wanted |= beside[way].count;
    }
    const Box inner = leaf.tiles().grown(-1).box();
    const u32 window = (own_tags & tags) != 0 ? deepest_pile : 0;
    for (const u32 shallow_end = item + deepest_pile; item < end && wanted != 0; ++item) {
      const Vec2 at = items[item].position;
      const Fixed radius = items[item].radius();
      const u32 shallow = bit_if(item < shallow_end);
      const u32 low = shallow & bit_if(at.y + radius > inner.max.y);
      const u32 right = shallow & bit_if(at.x + radius > inner.max.x);
      add_if(1, item, {item + 1, std::min(end - item - 1, window)});
      add_if(right, item, beside[0]);
      add_if(low & bit_if(at.x - radius < inner.min.x), item, beside[1]);
      add_if(low, item, beside[2]);
      add_if(low & right, item, beside[3]);
    }
    item = end;
  }
  range_count_ = static_cast<std::size_t>(next - ranges_.data());
}

MUSTER_HOT_LOOP void OverlapFinder::test_ranges(const Quadtree& tree) {
  hits_.resize(std::max(hits_.size(), range_count_ * (deepest_pile / lane_count) + 1));
  const i16* const x = tree.packed().x.data();
  const i16* const y = tree.packed().y.data();
  const i16* const radius = tree.packed().radius.data();
  Hit* next = hits_.data();
  for (const Range& range : std::span{ranges_}.first(range_count_)) {
    for (u32 done = 0; done < range.count; done += lane_count) {
      const u32 in_range = ~0U >> (lane_count - std::min(lane_count, range.count - done));
      const u32 lanes = near_lanes(x, y, radius, range.item, range.first + done) & in_range;
      *next = {range.item, range.first + done, lanes};
      next += bit_if(lanes != 0);
    }
  }
  hit_count_ = static_cast<std::size_t>(next - hits_.data());
}

}  // namespace muster::sim
