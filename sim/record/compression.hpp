#pragma once

#include <span>
#include <vector>

#include "sim/math/integers.hpp"

namespace muster::sim {

std::vector<u8> compress(std::span<const u8> bytes);

/// Throws `DataError` if `bytes` are damaged or would make more than `max_size`.
std::vector<u8> decompress(std::span<const u8> bytes, std::size_t max_size);

}  // namespace muster::sim
