#include "sim/record/checksum.hpp"

#include <xxhash.h>

#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__) && defined(__linux__)
// The same hash, with the widest vectors that the processor has.
#include <xxh_x86dispatch.h>
#endif

namespace muster::sim {
namespace {

constexpr std::size_t hashed_chunk_bytes = std::size_t{16} * 1024;
/// For one task of the executor: a small world is not worth sharing out.
constexpr std::size_t bytes_per_task = std::size_t{512} * 1024;

/// An empty column has one too.
std::size_t chunks_in(const ColumnBytes& column) { return column.bytes.size() / hashed_chunk_bytes + 1; }

}  // namespace

u64 Checksummer::checksum(const State& state, Executor& executor) {
  list_columns(state, columns_);
  std::size_t chunks = 0;
  std::size_t total_bytes = 0;
  for (const ColumnBytes& column : columns_) {
    chunks += chunks_in(column);
    total_bytes += column.bytes.size();
  }
  hashes_.resize(chunks);
  // A task takes the same share of every column, so a thread hashes the rows that it has just written. Reading
  // another's would make that one wait for each cache line in the next tick.
  const auto tasks = static_cast<u32>(total_bytes / bytes_per_task + 1);
  executor.for_each_chunk(tasks, [&](u32 task, u32 /*worker*/) {
    u64* hashes = hashes_.data();
    for (const ColumnBytes& column : columns_) {
      const std::size_t count = chunks_in(column);
      for (std::size_t chunk = count * task / tasks; chunk < count * (task + 1) / tasks; ++chunk) {
        const auto bytes = column.bytes.subspan(chunk * hashed_chunk_bytes);
        hashes[chunk] = XXH3_64bits(bytes.data(), std::min(bytes.size(), hashed_chunk_bytes));
      }
      hashes += count;
    }
  });
  return XXH3_64bits(hashes_.data(), hashes_.size() * sizeof(u64));
}

u64 checksum(const State& state) {
  SerialExecutor executor;
  return Checksummer{}.checksum(state, executor);
}

}  // namespace muster::sim
