#pragma once

#include <functional>

#include "sim/math/integers.hpp"

namespace muster::sim {

/// Runs the chunks of a phase in any order, on any threads. The result never depends on how.
class Executor {
 public:
  /// `worker` is below `workers()`, and differs between calls that overlap in time.
  using Task = std::function<void(u32 chunk, u32 worker)>;

  virtual ~Executor() = default;

  virtual u32 workers() const = 0;
  /// Calls `task` once for each chunk, and returns when all calls have.
  virtual void run(u32 chunks, const Task& task) = 0;

  /// `run` without copying `task` to the heap.
  void for_each_chunk(u32 chunks, const auto& task) { run(chunks, std::cref(task)); }
};

class SerialExecutor final : public Executor {
 public:
  u32 workers() const override { return 1; }
  void run(u32 chunks, const Task& task) override {
    for (u32 chunk = 0; chunk < chunks; ++chunk) task(chunk, 0);
  }
};

}  // namespace muster::sim
