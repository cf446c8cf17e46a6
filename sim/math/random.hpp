#pragma once

#include "sim/math/integers.hpp"

namespace muster::sim {

/// Scatters the bits of `value`: the SplitMix64 finaliser.
constexpr u64 scramble(u64 value) {
  value = (value ^ (value >> 30)) * 0xbf58476d1ce4e5b9U;
  value = (value ^ (value >> 27)) * 0x94d049bb133111ebU;
  return value ^ (value >> 31);
}

/// A seeded stream of values, the same on every platform.
class Random {
 public:
  constexpr explicit Random(u64 seed) : state_(scramble(seed)) {}

  constexpr u64 next() { return scramble(state_ += 0x9e3779b97f4a7c15U); }
  /// From 0 to `bound - 1`.
  constexpr u32 below(u32 bound) { return static_cast<u32>((next() >> 32) * bound >> 32); }
  /// From `low` to `high`, both included.
  constexpr i32 between(i32 low, i32 high) { return low + static_cast<i32>(below(static_cast<u32>(high - low + 1))); }

 private:
  u64 state_;
};

}  // namespace muster::sim
