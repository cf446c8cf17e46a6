#include "sim/record/checksum.hpp"

#include <xxhash.h>

#if __has_include(<xxh_x86dispatch.h>) && defined(__x86_64__) && defined(__linux__)
// The same hash, with the widest vectors that the processor has.
#include <xxh_x86dispatch.h>
#endif

#include <algorithm>
#include <cstring>

#include "sim/hot_loop.hpp"

namespace muster::sim {
namespace {

using Parity = Evidence::Parity;

constexpr std::size_t hashed_chunk_bytes = std::size_t{16} * 1024;
/// For one task of the executor: a small world is not worth sharing out.
constexpr std::size_t bytes_per_task = std::size_t{512} * 1024;

/// An empty column has one too.
std::size_t chunks_in(const ColumnBytes& column) { return column.bytes.size() / hashed_chunk_bytes + 1; }

template <class Byte>
std::span<Byte> chunk_of(std::span<Byte> column, std::size_t chunk) {
  const std::span<Byte> rest = column.subspan(chunk * hashed_chunk_bytes);
  return rest.first(std::min(rest.size(), hashed_chunk_bytes));
}

u64 hash_of(std::span<const std::byte> bytes) { return XXH3_64bits(bytes.data(), bytes.size()); }

MUSTER_HOT_LOOP Parity parity_of(std::span<const std::byte> bytes) {
  const std::size_t whole = bytes.size() / sizeof(Parity) * sizeof(Parity);
  Parity parity{};
  std::ranges::copy(bytes.subspan(whole), std::as_writable_bytes(std::span{parity}).begin());
  for (std::size_t run = 0; run < whole; run += sizeof(Parity)) {
#pragma GCC unroll 8
    for (std::size_t lane = 0; lane < parity.size(); ++lane) {
      u64 word = 0;
      std::memcpy(&word, &bytes[run + lane * sizeof word], sizeof word);
      parity[lane] ^= word;
    }
  }
  return parity;
}

/// Tries the change that the parity calls for on each run in turn.
bool mend_chunk(std::span<std::byte> chunk, u64 hash, const Parity& parity) {
  Parity change = parity_of(chunk);
  xor_bytes(std::as_writable_bytes(std::span{change}), std::as_bytes(std::span{parity}));
  for (std::size_t run = 0; hash_of(chunk) != hash; run += sizeof(Parity)) {
    if (run != 0) xor_bytes(chunk.subspan(run - sizeof(Parity)), std::as_bytes(std::span{change}));
    if (run >= chunk.size()) return false;
    xor_bytes(chunk.subspan(run), std::as_bytes(std::span{change}));
  }
  return true;
}

}  // namespace

u64 Checksummer::checksum(const State& state, Executor& executor) {
  return hash_chunks(state, executor, hashes_, nullptr);
}

u64 Checksummer::checksum(const State& state, Executor& executor, Evidence& evidence) {
  const u64 sum = hash_chunks(state, executor, evidence.hashes, &evidence.parities);
  evidence.rows.clear();
  for (const ColumnBytes& column : columns_) evidence.rows.push_back(static_cast<u32>(column.rows()));
  return sum;
}

u64 Checksummer::hash_chunks(const State& state, Executor& executor, std::vector<u64>& hashes,
                             std::vector<Parity>* parities) {
  list_columns(state, columns_);
  std::size_t chunks = 0;
  std::size_t total_bytes = 0;
  for (const ColumnBytes& column : columns_) {
    chunks += chunks_in(column);
    total_bytes += column.bytes.size();
  }
  hashes.resize(chunks);
  if (parities != nullptr) parities->resize(chunks);
  // A task takes the same share of every column, so a thread hashes the rows that it has just written. Reading
  // another's would make that one wait for each cache line in the next tick.
  const auto tasks = static_cast<u32>(total_bytes / bytes_per_task + 1);
  executor.for_each_chunk(tasks, [&](u32 task, u32 /*worker*/) {
    std::size_t first = 0;
    for (const ColumnBytes& column : columns_) {
      const std::size_t count = chunks_in(column);
      for (std::size_t chunk = count * task / tasks; chunk < count * (task + 1) / tasks; ++chunk) {
        const auto bytes = chunk_of(column.bytes, chunk);
        hashes[first + chunk] = hash_of(bytes);
        if (parities != nullptr) (*parities)[first + chunk] = parity_of(bytes);
      }
      first += count;
    }
  });
  return hash_of(std::as_bytes(std::span{hashes}));
}

u64 checksum(const State& state) {
  SerialExecutor executor;
  return Checksummer{}.checksum(state, executor);
}

std::vector<u64> column_checksums(const State& state) {
  std::vector<u64> sums;
  for (const ColumnBytes& column : columns_of(state)) sums.push_back(hash_of(column.bytes));
  return sums;
}

std::vector<RowRange> reconstruct(State& state, const Evidence& evidence) {
  auto rows = evidence.rows.begin();
  for_each_table(state, [&](std::string_view, auto& table) {
    for_each_column(table, [&](const auto& described, auto& values) { values.resize(*rows++, described.initial); });
  });
  const std::vector<std::span<std::byte>> writable = writable_columns(state);
  std::vector<RowRange> unexplained;
  std::size_t next = 0;
  for (u32 index = 0; const ColumnBytes& column : columns_of(state)) {
    const auto chunk_rows = static_cast<u32>(hashed_chunk_bytes / column.value_size);
    for (u32 chunk = 0; chunk < chunks_in(column); ++chunk, ++next) {
      if (mend_chunk(chunk_of(writable[index], chunk), evidence.hashes[next], evidence.parities[next])) continue;
      unexplained.push_back({index, chunk * chunk_rows, std::min((chunk + 1) * chunk_rows, evidence.rows[index])});
    }
    ++index;
  }
  return unexplained;
}

}  // namespace muster::sim
