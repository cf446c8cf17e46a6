#include "sim/record/verifier.hpp"

#include <fmt/core.h>

#include "sim/data/error.hpp"

#include "sim/record/snapshot.hpp"

namespace muster::sim {
namespace {

Playback exact_playback(const Replay& replay, Executor& executor) {
  if (replay.is_exact()) return {replay, executor};
  throw DataError(fmt::format("it was recorded by simulation version {}, and this Muster has version {}",
                              replay.recorded_by, simulation_version));
}

}  // namespace

Verifier::Verifier(const Replay& replay, Executor& executor)
    : replay_(replay), executor_(executor), playback_(exact_playback(replay, executor)) {
  compare();
}

bool Verifier::step() {
  if (mismatch_ || !playback_.step()) return false;
  compare();
  return true;
}

void Verifier::compare() {
  checksum_ = checksummer_.checksum(world(), executor_);
  if (const u64 recorded = replay_.checksum_at(world().tick()).value_or(checksum_); recorded != checksum_) {
    mismatch_ = {recorded, false};
  } else if (const Keyframe& keyframe = replay_.keyframe_for(world().tick()); keyframe.tick == world().tick()) {
    const u64 saved = sim::checksum(load_snapshot(keyframe.snapshot));
    if (saved != checksum_) mismatch_ = {saved, true};
  }
}

}  // namespace muster::sim
