#pragma once

#include <deque>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "app/desync/desync.hpp"
#include "sim/record/checksum.hpp"
#include "sim/simulation.hpp"

namespace muster::app {

struct PhaseChecksum {
  std::string name;
  /// Of the state after it.
  sim::u64 checksum = 0;
};

/// Recent ticks, simulated again from the last agreed state.
struct Rerun {
  sim::Simulation simulation;
  /// From that state's tick on.
  std::vector<Tally> tallies;
  /// Of the last tick.
  std::vector<PhaseChecksum> phases;
};

/// The last agreed state, and the commands of each tick since: all that a newcomer needs.
struct Recap {
  Tally base;
  std::vector<sim::u8> snapshot;
  /// For `sim::unpack_commands`.
  std::vector<std::vector<sim::u8>> turns;
};

/// A simulation that can account for its recent past. Until a tick is agreed, it keeps its commands and evidence, and a
/// copy of the state: of every tick if the state is small, otherwise of one in several.
class Journal {
 public:
  /// Copying this much a tick, on average, costs about 0.1 ms.
  static constexpr std::size_t default_copy_budget = std::size_t{1} << 20U;

  struct Options {
    std::size_t copy_budget = default_copy_budget;
    /// Each simulation gets its own copy.
    sim::Flaw flaw;
  };

  /// `start` counts as agreed. Keeps a reference to `executor`.
  Journal(sim::Simulation start, sim::Executor& executor, Options options);
  /// Forgets the past, and goes on from a state that counts as agreed.
  void restart(sim::Simulation start);
  /// Right after a start: so many commands have run before it.
  void count_from(sim::u64 commands) { base_tally_.commands = entries_.front().tally.commands = commands; }

  /// Also ends the phases "checksum" and "evidence".
  void step(std::span<const sim::SeatCommand> commands, sim::PhaseObserver* observer = nullptr);
  /// Changes one living unit, as if the last tick had. Returns it, or no id if there is none.
  sim::EntityId corrupt();
  /// Runs all ticks since the agreed state again, in place of those that ran. Throws like `rerun`.
  void redo();
  /// Forgets what is only needed to account for `tick` and those before it.
  void agree(sim::Tick tick);

  const sim::Simulation& simulation() const { return simulation_; }
  const sim::World& world() const { return simulation_.world(); }
  const Tally& last() const { return entries_.back().tally; }
  /// The last agreed state's. The journal has all ticks from there.
  const Tally& base() const { return base_tally_; }
  const Tally& tally(sim::Tick tick) const { return entry(tick).tally; }

  /// Throws `sim::DataError` if the agreed state cannot be restored.
  Rerun rerun(sim::Tick until) const;
  /// Turns `state`, which is what `tick` should have been, into what it was here. Returns the rows where it could not.
  std::vector<sim::RowRange> recall(sim::Tick tick, sim::State& state) const;
  Recap recap() const;

 private:
  struct Entry {
    Tally tally;
    std::vector<sim::SeatCommand> commands;
    sim::Evidence evidence;
    std::unique_ptr<sim::State> state;
  };

  sim::Tick first_tick() const { return base_tally_.tick; }
  const Entry& entry(sim::Tick tick) const { return entries_.at(tick - first_tick()); }
  void examine(Entry& entry, sim::Tick tick, sim::u64 commands);

  sim::Simulation simulation_;
  sim::Executor& executor_;
  Options options_;
  sim::Checksummer checksummer_;
  std::unique_ptr<sim::State> base_ = std::make_unique<sim::State>();
  Tally base_tally_;
  std::deque<Entry> entries_;
  /// Of the budget, since the last copy.
  std::size_t unspent_ = 0;
  // Memory to use again.
  std::vector<sim::Evidence> spare_evidence_;
  std::unique_ptr<sim::State> spare_state_;
};

}  // namespace muster::app
