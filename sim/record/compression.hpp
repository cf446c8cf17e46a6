#pragma once

#include <span>
#include <vector>

#include "sim/math/integers.hpp"

namespace muster::sim {

enum class Effort : u8 {
  quick,     ///< for when a tick is waiting
  thorough,  ///< a sixth smaller, and a hundred times as slow
};

std::vector<u8> compress(std::span<const u8> bytes, Effort effort = Effort::quick);

/// Throws `DataError` if `bytes` are damaged or would make more than `max_size`.
std::vector<u8> decompress(std::span<const u8> bytes, std::size_t max_size);

}  // namespace muster::sim
