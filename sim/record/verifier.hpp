#pragma once

#include <optional>

#include "sim/record/checksum.hpp"
#include "sim/record/playback.hpp"

namespace muster::sim {

/// The replay disagrees with the tick that was just simulated.
struct Mismatch {
  u64 recorded = 0;
  /// The list of checksums agrees, but the state in that tick's keyframe does not.
  bool in_keyframe = false;
};

/// Simulates a replay again, and compares every checksum and keyframe. It throws `DataError` if the replay is of
/// another simulation version, or holds commands or a state that cannot be read.
class Verifier {
 public:
  /// Keeps references to both.
  Verifier(const Replay& replay, Executor& executor);

  /// Goes on to the next tick that the replay has, unless it has ended or has been found to differ.
  bool step();

  const World& world() const { return playback_.world(); }
  u64 checksum() const { return checksum_; }
  const std::optional<Mismatch>& mismatch() const { return mismatch_; }

 private:
  void compare();

  const Replay& replay_;
  Executor& executor_;
  Playback playback_;
  Checksummer checksummer_;
  u64 checksum_ = 0;

  std::optional<Mismatch> mismatch_;
};

}  // namespace muster::sim
