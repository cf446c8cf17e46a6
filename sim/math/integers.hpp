#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace muster::sim {

using i8 = std::int8_t;
using i16 = std::int16_t;
using i32 = std::int32_t;
using i64 = std::int64_t;
using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;

static_assert(std::endian::native == std::endian::little, "columns are hashed and saved as they lie in memory");

/// The largest integer whose square is at most `value`.
u32 square_root(u64 value);

/// `value / 2^bits`, rounded toward zero so that mirrored inputs give mirrored results.
constexpr i64 shift_toward_zero(i64 value, int bits) {
  return (value + ((value >> 63) & ((i64{1} << bits) - 1))) >> bits;
}

constexpr i32 divide_rounding_up(i32 value, i32 divisor) { return (value + divisor - 1) / divisor; }

}  // namespace muster::sim
