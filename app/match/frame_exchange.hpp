#pragma once

#include <deque>
#include <mutex>
#include <span>

#include "app/match/match.hpp"
#include "app/match/world_pool.hpp"

namespace muster::app {

/// Carries a match's output from its thread to the window's. Neither ever waits for the other to copy or draw a world.
class FrameExchange {
 public:
  // For the match's thread.
  /// Whether the last frame has been taken, or is old enough to replace unseen.
  bool wants_frame() const;
  /// Returns its copy.
  std::shared_ptr<const sim::World> publish_frame(const sim::World& world, Clock::duration tick_interval);
  void publish_tick(TickChecksum checksum, std::span<const sim::Event> events, std::span<const PhaseTime> phases);

  // For any thread.
  Frame frame();
  void take_events(std::vector<sim::Event>& events);
  Diagnostics diagnostics() const;

 private:
  /// Only the match's thread touches it.
  WorldPool pool_;
  mutable std::mutex mutex_;
  Frame frame_;
  bool frame_taken_ = true;
  std::vector<sim::Event> events_;
  std::deque<TickChecksum> checksums_;
  std::vector<PhaseTime> phases_;
};

}  // namespace muster::app
