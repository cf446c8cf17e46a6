#pragma once

#include <vector>

#include "sim/executor.hpp"
#include "sim/record/columns.hpp"

namespace muster::sim {

/// Hashes every column of a state, a chunk at a time. Keep one for a match, so that it reuses its memory.
class Checksummer {
 public:
  u64 checksum(const State& state, Executor& executor);

 private:
  std::vector<ColumnBytes> columns_;

  std::vector<u64> hashes_;
};

/// The same value, for a single use.
u64 checksum(const State& state);

}  // namespace muster::sim
