#include "sim/record/verifier.hpp"

#include <fmt/core.h>

#include "sim/data/error.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::sim {
namespace {

/// From the setup where that is possible, so that placing the armies is verified too.
Simulation simulation_at_start(const Replay& replay) {
  if (replay.recorded_by != simulation_version) {
    throw DataError(fmt::format("it was recorded by simulation version {}, and this Muster has version {}",
                                replay.recorded_by, simulation_version));
  }
  if (replay.first_tick() == 0) return Simulation(replay.setup);
  Simulation restored(replay.setup, load_snapshot(replay.keyframes.front().snapshot));
  if (restored.world().tick() != replay.first_tick()) throw DataError("its first keyframe is of another tick");
  return restored;
}

}  // namespace

Verifier::Verifier(const Replay& replay, Executor& executor)
    : replay_(replay), executor_(executor), simulation_(simulation_at_start(replay)) {
  compare_with(replay.keyframes.front().checksum);
}

bool Verifier::step() {
  if (mismatch_ || next_turn_ == replay_.turns.size()) return false;
  const RecordedTurn& turn = replay_.turns[next_turn_++];
  simulation_.step(unpack_commands(turn.commands), executor_);
  compare_with(turn.checksum);
  return true;
}

void Verifier::compare_with(u64 recorded) {
  checksum_ = checksummer_.checksum(world(), executor_);
  if (checksum_ != recorded) mismatch_ = {recorded, false};
  const std::vector<Keyframe>& keyframes = replay_.keyframes;
  while (!mismatch_ && next_keyframe_ < keyframes.size() && keyframes[next_keyframe_].tick == world().tick()) {
    const u64 saved = sim::checksum(load_snapshot(keyframes[next_keyframe_++].snapshot));
    if (checksum_ != saved) mismatch_ = {saved, true};
  }
}

}  // namespace muster::sim
