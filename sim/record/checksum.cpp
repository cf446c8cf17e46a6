#include "sim/record/checksum.hpp"

#include <xxhash.h>

#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__) && defined(__linux__)
// The same hash, with the widest vectors that the processor has.
#include <xxh_x86dispatch.h>
#endif

namespace muster::sim {
namespace {

constexpr u32 hashed_chunk_bytes = 64 * 1024;
/// Chunks for one task of the executor: a small world is not worth sharing out.
constexpr u32 chunks_per_task = 8;

}  // namespace

u64 Checksummer::checksum(const State& state, Executor& executor) {
  list_columns(state, columns_);
  chunks_.clear();
  std::size_t total_bytes = 0;
  for (u32 column = 0; column < columns_.size(); ++column) {
    const std::size_t size = columns_[column].bytes.size();
    for (u32 first_byte = 0; first_byte == 0 || first_byte < size; first_byte += hashed_chunk_bytes)
      chunks_.push_back({column, first_byte});
    total_bytes += size;
  }
  hashes_.resize(chunks_.size());
  const auto tasks = static_cast<u32>(total_bytes / (std::size_t{hashed_chunk_bytes} * chunks_per_task) + 1);
  executor.for_each_chunk(tasks, [&](u32 task, u32 /*worker*/) {
    for (std::size_t chunk = task; chunk < chunks_.size(); chunk += tasks) {
      const auto bytes = columns_[chunks_[chunk].column].bytes.subspan(chunks_[chunk].first_byte);
      hashes_[chunk] = XXH3_64bits(bytes.data(), std::min<std::size_t>(bytes.size(), hashed_chunk_bytes));
    }
  });
  return XXH3_64bits(hashes_.data(), hashes_.size() * sizeof(u64));
}

u64 checksum(const State& state) {
  SerialExecutor executor;
  return Checksummer{}.checksum(state, executor);
}

}  // namespace muster::sim
