#include "app/match/frame_exchange.hpp"

#include <atomic>

namespace muster::app {
namespace {

/// The one being written, the latest, and two that the window may hold. Any more are made for one use.
constexpr std::size_t max_pooled_worlds = 4;
constexpr std::size_t max_untaken_events = std::size_t{1} << 17U;
constexpr std::size_t shown_checksums = 64;
/// Spares a match that runs faster than the screen from copying worlds that nobody sees.
constexpr std::chrono::milliseconds untaken_frame_life{15};

}  // namespace

bool FrameExchange::wants_frame() const {
  const std::scoped_lock lock(mutex_);
  return frame_taken_ || Clock::now() - frame_.made_at >= untaken_frame_life;
}

void FrameExchange::publish_frame(const sim::World& world, Clock::duration tick_interval) {
  std::shared_ptr<sim::World> copy = unused_world();
  *copy = world;
  const std::scoped_lock lock(mutex_);
  frame_ = {std::move(copy), Clock::now(), std::max(tick_interval, Clock::duration{1})};
  frame_taken_ = false;
}

void FrameExchange::publish_tick(TickChecksum checksum, std::span<const sim::Event> events,
                                 std::span<const PhaseTime> phases) {
  const std::scoped_lock lock(mutex_);
  events_.insert(events_.end(), events.begin(), events.end());
  if (events_.size() > max_untaken_events) events_.erase(events_.begin(), events_.end() - max_untaken_events / 2);
  checksums_.push_back(checksum);
  if (checksums_.size() > shown_checksums) checksums_.pop_front();
  phases_.assign(phases.begin(), phases.end());
}

Frame FrameExchange::frame() {
  const std::scoped_lock lock(mutex_);
  frame_taken_ = true;
  return frame_;
}

void FrameExchange::take_events(std::vector<sim::Event>& events) {
  events.clear();
  const std::scoped_lock lock(mutex_);
  events.swap(events_);
}

Diagnostics FrameExchange::diagnostics() const {
  const std::scoped_lock lock(mutex_);
  return {{checksums_.begin(), checksums_.end()}, phases_};
}

std::shared_ptr<sim::World> FrameExchange::unused_world() {
  for (const std::shared_ptr<sim::World>& world : pool_) {
    if (world.use_count() > 1) continue;
    // `use_count` is a relaxed load. The fence puts our writes after the reads of whoever let go last.
    std::atomic_thread_fence(std::memory_order_acquire);
    return world;
  }
  auto world = std::make_shared<sim::World>();
  if (pool_.size() < max_pooled_worlds) pool_.push_back(world);
  return world;
}

}  // namespace muster::app
