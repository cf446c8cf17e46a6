#pragma once

#include <vector>

#include "sim/space/quadtree.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace muster::sim {

/// The narrow phase for circles of up to a tile in radius: the items of one leaf and those that could touch them,
/// packed so that eight are tested at once.
class Neighbourhood {
 public:
  using Item = Quadtree::Item;

  /// Takes the items with any of `tags`, none of which has a radius over `largest`.
  void gather(const Quadtree& tree, Quadtree::Node leaf, u8 tags, Fixed largest);

  /// The leaf's own items come first.
  u32 own_count() const { return own_count_; }
  const Item& item(u32 index) const { return *items_[index]; }

  /// Calls `visit(other)` for each item whose circle overlaps that of own item `index`, until it returns false.
  void for_each_touching(u32 index, auto&& visit) const {
    const Item& self = item(index);
    // Starting among its neighbours in the list spreads out which few a unit meets in a dense pile.
    const u32 own_block = index / block * block;
    u32 first = own_block;
    do {
      u64 near = near_mask(index, first) & ~(first == own_block ? u64{1} << (index - first) : 0);
      for (; near != 0; near &= near - 1) {
        const Item& other = item(first + std::countr_zero(near));
        const bool touches =
            distance_squared(self.position, other.position) < (self.radius() + other.radius()).squared();
        if (touches && !visit(other)) return;
      }
      first = first + block < count_ ? first + block : 0;
    } while (first != own_block);
  }

 private:
  static constexpr u32 block = 64;
  static constexpr u32 lanes = 8;

  void add(std::span<const Item> items, u8 tags, const Box& reach);

  /// A bit for each item from `first` on that may touch item `index`. It errs only toward yes.
  u64 near_mask(u32 index, u32 first) const {
    const u32 count = std::min(block, count_ - first);
    u64 mask = ~u64{0};
#ifdef __SSE2__
    const auto load = [&](const std::vector<i16>& values, u32 at) {
      return _mm_loadu_si128(reinterpret_cast<const __m128i*>(values.data() + first + at));
    };
    const __m128i x = _mm_set1_epi16(x_[index]);
    const __m128i y = _mm_set1_epi16(y_[index]);
    const __m128i radius = _mm_set1_epi16(static_cast<i16>(radius_[index] + 2));
    const auto far = [&](u32 at) {
      const __m128i dx = _mm_sub_epi16(load(x_, at), x);
      const __m128i dy = _mm_sub_epi16(load(y_, at), y);
      const __m128i reach = _mm_add_epi16(load(radius_, at), radius);
      return _mm_cmpgt_epi16(_mm_add_epi16(_mm_mulhi_epi16(dx, dx), _mm_mulhi_epi16(dy, dy)),
                             _mm_mulhi_epi16(reach, reach));
    };
    for (u32 at = 0; at < count; at += 2 * lanes) {
      mask ^= u64{static_cast<u16>(_mm_movemask_epi8(_mm_packs_epi16(far(at), far(at + lanes))))} << at;
    }
#else
    static_cast<void>(index);
#endif
    return mask & (~u64{0} >> (block - count));
  }

  // In 4,096ths of a tile. Positions wrap round, but no two in one neighbourhood are 8 tiles apart.
  std::vector<i16> x_;
  std::vector<i16> y_;
  std::vector<i16> radius_;
  std::vector<const Item*> items_;
  u32 count_ = 0;
  u32 own_count_ = 0;
};

}  // namespace muster::sim
