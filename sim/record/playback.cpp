#include "sim/record/playback.hpp"

#include <algorithm>

#include "sim/data/error.hpp"
#include "sim/record/snapshot.hpp"

namespace muster::sim {
namespace {

State state_in(const Keyframe& keyframe) {
  State state = load_snapshot(keyframe.snapshot);
  if (state.globals.tick != std::vector{keyframe.tick}) throw DataError("a keyframe holds the state of another tick");
  return state;
}

/// From the setup where that is possible, so that verifying covers how the armies are placed.
Simulation simulation_at(const Replay& replay, const Keyframe& keyframe) {
  if (keyframe.tick == 0 && !keyframe.leap && replay.is_exact()) return Simulation(replay.setup);
  return {replay.setup, state_in(keyframe)};
}

}  // namespace

Playback::Playback(const Replay& replay, Executor& executor, Tick tick)
    : replay_(replay), executor_(executor), simulation_(simulation_at(replay, replay.keyframe_for(tick))) {}

bool Playback::step(PhaseObserver* observer) {
  const Tick tick = world().tick();
  if (tick == replay_.last_tick()) return false;
  const RecordedTurn* turn = replay_.turn_to(tick + 1);
  const auto next = std::ranges::upper_bound(replay_.keyframes, tick, {}, &Keyframe::tick);
  const bool at_keyframe = next != replay_.keyframes.end() && next->tick == tick + 1;
  if (turn == nullptr || (at_keyframe && (next->leap || !replay_.is_exact()))) {
    resume(state_in(*next));
  } else {
    simulation_.step(replay_.commands_of(*turn), executor_, observer);
    restored_ = false;
  }
  return true;
}

void Playback::approach(Tick tick) {
  const Keyframe& keyframe = replay_.keyframe_for(tick);
  if (world().tick() < keyframe.tick || world().tick() > std::max(tick, keyframe.tick)) resume(state_in(keyframe));
}

void Playback::seek(Tick tick) {
  approach(tick);
  while (world().tick() < tick && step()) {
  }
}

std::vector<SeatCommand> Playback::next_commands() const {
  const RecordedTurn* turn = replay_.turn_to(world().tick() + 1);
  return turn != nullptr ? replay_.commands_of(*turn) : std::vector<SeatCommand>{};
}

void Playback::resume(State state) {
  simulation_.restore(std::move(state));
  restored_ = true;
}

}  // namespace muster::sim
