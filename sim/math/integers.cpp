#include "sim/math/integers.hpp"

namespace muster::sim {

u32 square_root(u64 value) {
  if (value == 0) return 0;
  // Newton's method falls steadily from any start above the root.
  const int half_bits = (std::bit_width(value) + 1) / 2;
  u64 root = u64{1} << half_bits;
  for (u64 next = (root + (value >> half_bits)) / 2; next < root; next = (root + value / root) / 2) root = next;
  return static_cast<u32>(root);
}

}  // namespace muster::sim
