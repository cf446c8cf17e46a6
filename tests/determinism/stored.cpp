#include "sim/record/compression.hpp"

// In place of zstd, which has no part in what the simulation computes and would have to be built for each platform.

namespace muster::sim {

std::vector<u8> compress(std::span<const u8> bytes, Effort /*effort*/) { return {bytes.begin(), bytes.end()}; }

std::vector<u8> decompress(std::span<const u8> bytes, std::size_t /*max_size*/) { return {bytes.begin(), bytes.end()}; }

}  // namespace muster::sim
