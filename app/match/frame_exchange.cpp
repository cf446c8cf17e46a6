#include "app/match/frame_exchange.hpp"

namespace muster::app {
namespace {

constexpr std::size_t max_untaken_events = std::size_t{1} << 17U;
constexpr std::size_t shown_checksums = 64;
/// Spares a match that runs faster than the screen from copying worlds that nobody sees.
constexpr std::chrono::milliseconds untaken_frame_life{15};

}  // namespace

bool FrameExchange::wants_frame() const {
  const std::scoped_lock lock(mutex_);
  return frame_taken_ || Clock::now() - frame_.made_at >= untaken_frame_life;
}

std::shared_ptr<const sim::World> FrameExchange::publish_frame(const sim::World& world, Clock::duration tick_interval) {
  std::shared_ptr<sim::World> copy = pool_.take();
  *copy = world;
  const std::scoped_lock lock(mutex_);
  frame_ = {copy, Clock::now(), std::max(tick_interval, Clock::duration{1})};
  frame_taken_ = false;
  return copy;
}

void FrameExchange::publish_tick(TickChecksum checksum, std::span<const sim::Event> events,
                                 std::span<const PhaseTime> phases) {
  const std::scoped_lock lock(mutex_);
  events_.append_range(events);
  if (events_.size() > max_untaken_events) events_.erase(events_.begin(), events_.end() - max_untaken_events / 2);
  checksums_.push_back(checksum);
  if (checksums_.size() > shown_checksums) checksums_.pop_front();
  phases_.assign_range(phases);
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

}  // namespace muster::app
