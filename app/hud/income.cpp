#include "app/hud/income.hpp"

#include <utility>

namespace muster::app {
namespace {

/// Long enough for a few trips of each worker.
constexpr sim::Tick income_period = 20 * sim::ticks_per_second;

}  // namespace

void Income::observe(const sim::PlayerView& view) {
  const bool went_back = !samples_.empty() && view.tick() < samples_.back().tick;
  if (std::exchange(seat_, view.seat()) != view.seat() || went_back) samples_.clear();
  if (!seat_ || (!samples_.empty() && view.tick() < samples_.back().tick + sim::ticks_per_second)) return;
  samples_.push_back({view.tick(), view.economy(*seat_).mined});
  while (samples_.size() > 2 && samples_.front().tick + income_period < view.tick()) samples_.pop_front();
}

sim::i64 Income::per_minute() const {
  if (samples_.size() < 2) return 0;
  return (samples_.back().mined - samples_.front().mined) * 60 * sim::ticks_per_second /
         (samples_.back().tick - samples_.front().tick);
}

}  // namespace muster::app
