#pragma once

#include <array>
#include <vector>

#include "sim/executor.hpp"
#include "sim/record/columns.hpp"

namespace muster::sim {

/// What a checksum is made of, and a little more: about a 200th of the state's size.
struct Evidence {
  /// The exclusive or of a chunk's runs of 64 bytes. If one run differs, this tells how, and the hash tells which.
  using Parity = std::array<u64, 8>;

  /// By column.
  std::vector<u32> rows;
  /// By column, then chunk.
  std::vector<u64> hashes;
  std::vector<Parity> parities;
};

/// Hashes every column of a state, a chunk at a time. Keep one for a match, so that it reuses its memory.
class Checksummer {
 public:
  u64 checksum(const State& state, Executor& executor);
  /// The same value. `evidence` keeps its memory.
  u64 checksum(const State& state, Executor& executor, Evidence& evidence);

 private:
  u64 hash_chunks(const State& state, Executor& executor, std::vector<u64>& hashes,
                  std::vector<Evidence::Parity>* parities);

  std::vector<ColumnBytes> columns_;
  std::vector<u64> hashes_;
};

/// The same value, for a single use.
u64 checksum(const State& state);

/// One for each column, in the order of `list_columns`.
std::vector<u64> column_checksums(const State& state);

struct RowRange {
  /// Its place in `list_columns`.
  u32 column = 0;
  u32 first = 0;
  u32 end = 0;
};

/// Turns `state` into the one that gave `evidence`, which works where they differ by a row or a few neighbours in
/// each chunk. Returns the chunks where it did not.
std::vector<RowRange> reconstruct(State& state, const Evidence& evidence);

}  // namespace muster::sim
