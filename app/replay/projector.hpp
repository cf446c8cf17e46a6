#pragma once

#include "app/match/frame_exchange.hpp"
#include "app/match/phase_timer.hpp"
#include "app/replay/checkpoints.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/playback.hpp"

namespace muster::app {

/// Turns a replay into frames, a short piece of work at a time. It belongs to the player's thread.
class Projector {
 public:
  /// Stands at the keyframe for `tick`. Keeps references to the first two.
  Projector(const sim::Replay& replay, FrameExchange& frames, sim::u32 threads, sim::Tick tick);

  /// Does one step of the way to `target`. Once there, it shows that and returns true.
  bool seek_toward(sim::Tick target);
  /// Plays one tick.
  void advance(double speed);
  /// When the next tick should be played at that speed.
  Clock::time_point due(double speed) const;
  /// Whether the present tick has been shown: `advance` leaves out those that the window has no time for.
  bool is_settled() const { return shown_; }
  void settle() { show({}); }

  const sim::World& world() const { return playback_.world(); }
  bool at_end() const { return world().tick() == replay_.last_tick(); }
  /// Of the last tick that was played or found.
  sim::u64 checksum() const { return checksum_; }
  bool differs_from_recording() const;

 private:
  /// Goes to the checkpoint or the keyframe from which the fewest steps lead to `target`, unless it is nearer already.
  void approach(sim::Tick target);
  void step(sim::PhaseObserver* observer);
  void report_tick(std::span<const sim::Event> events);
  void show(Clock::duration interval);

  const sim::Replay& replay_;
  FrameExchange& frames_;
  std::unique_ptr<sim::Executor> executor_;
  sim::Playback playback_;
  sim::Checksummer checksummer_;
  sim::u64 checksum_ = 0;
  PhaseTimer timer_;
  Checkpoints checkpoints_;
  /// Spent on steps since the last keyframe or checkpoint.
  Clock::duration work_at_stake_{};
  std::optional<sim::Tick> target_;
  bool shown_ = false;
  /// When the last frame was shown, or else the present seek began.
  Clock::time_point quiet_since_;
  /// When the last tick was due.
  Clock::time_point paced_at_;
};

}  // namespace muster::app
