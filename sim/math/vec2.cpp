#include "sim/math/vec2.hpp"

namespace muster::sim::detail {

constexpr std::array<u32, 4096> inverse_roots = [] {
  std::array<u32, 4096> table{};
  // Only the upper three quarters are looked up. Each root lies just below the one before.
  u64 root = u64{1} << 16;
  for (u64 i = 1024; i < table.size(); ++i) {
    while (root * root * (2 * i + 1) > u64{1} << 43) --root;
    table[i] = static_cast<u32>(root);
  }
  return table;
}();

}  // namespace muster::sim::detail
