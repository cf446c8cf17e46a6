#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/math/random.hpp"
#include "sim/record/diff.hpp"
#include "sim/simulation.hpp"

namespace muster::sim {

/// Runs chunks on one thread, but in a new order every time and as any of several workers.
class ShuffledExecutor final : public Executor {
 public:
  u32 workers() const override { return 3; }
  void run(u32 chunks, const Task& task) override;

 private:
  Random random_{1};
  std::vector<u32> order_;
};

struct SyncFault {
  enum class Cause : u8 {
    snapshot,      ///< the state did not come back as it was saved, or was refused
    stale_cache,   ///< something that follows from the state is not as a rebuild makes it
    hidden_state,  ///< a phase depends on something that snapshots leave out
    chunk_order,   ///< a phase depends on the order of its chunks, or on their workers
  };

  Cause cause = Cause::snapshot;
  Tick tick = 0;
  /// The phase, the cache, or why the snapshot was refused.
  std::string where;
  /// The first few, with the original's values as `a` and the twin's as `b`.
  std::vector<Difference> differences;
};

/// Steps a match beside a twin that is restored from its snapshots and runs its chunks in another order. Compares their
/// states after every phase, and their caches at each restore.
class TwinRun {
 public:
  /// A new twin is made every `period` ticks. Each simulation gets its own copy of `flaw`.
  TwinRun(Simulation original, Executor& executor, Tick period, Flaw flaw = {});

  /// Runs a tick, unless there is a fault.
  void step(std::span<const SeatCommand> commands);

  const World& world() const { return original_.world(); }
  const std::optional<SyncFault>& fault() const { return fault_; }

 private:
  void renew_twin();
  Simulation restored() const;
  /// Runs the original's last tick, and tells of the first phase that ends otherwise.
  std::optional<SyncFault> follow(Simulation& twin, Executor& executor) const;
  bool agrees_in_order() const;

  Simulation original_;
  Executor& executor_;
  ShuffledExecutor shuffled_;
  Tick period_;
  Flaw flaw_;
  std::optional<Simulation> twin_;
  /// What the twin was made from, and has been given since.
  std::vector<u8> snapshot_;
  std::vector<std::vector<SeatCommand>> turns_;
  /// The original's state after each phase of its last tick.
  std::vector<State> phases_;
  std::optional<SyncFault> fault_;
};

}  // namespace muster::sim
