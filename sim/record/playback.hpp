#pragma once

#include <vector>

#include "sim/record/replay.hpp"
#include "sim/simulation.hpp"

namespace muster::sim {

/// Moves through a replay. It takes a keyframe's state where the match leapt to it, and at every keyframe of a replay
/// from another simulation version. Anything may throw `DataError`, if the replay holds a state or commands that cannot
/// be used.
class Playback {
 public:
  /// Stands at the last keyframe up to `tick`, or else the first. Keeps references to both.
  Playback(const Replay& replay, Executor& executor, Tick tick = 0);

  /// Goes on to the next tick that the replay has, unless it has ended.
  bool step(PhaseObserver* observer = nullptr);
  /// Goes to the keyframe from which the fewest steps lead to `tick`, unless it is nearer already.
  void approach(Tick tick);
  /// Goes to `tick`, or if the replay lacks that, to the next one it has or its last.
  void seek(Tick tick);

  /// Goes back, or on, to a state that it has been in.
  void resume(State state);

  /// The same object throughout.
  const World& world() const { return simulation_.world(); }
  /// Of the last step.
  std::span<const Event> events() const { return simulation_.events(); }
  /// What the next step runs. Nothing at the end, or if it only leaps.
  std::vector<SeatCommand> next_commands() const;
  /// Whether the world was put in place, rather than simulated from the tick before.
  bool restored() const { return restored_; }

 private:
  const Replay& replay_;
  Executor& executor_;
  Simulation simulation_;
  bool restored_ = true;
};

}  // namespace muster::sim
