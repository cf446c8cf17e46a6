#include "net/protocol/pacer.hpp"

#include <utility>

namespace muster::net {
namespace {

/// Turns beyond the input delay that a peer seals while it is stalled.
constexpr Tick spare_lead = 4;
/// Enough to keep every peer busy when ticks are not paced.
constexpr Tick unpaced_lead = 8;
/// A peer that falls further behind than this many turns gives up the lost time rather than hurrying after it.
constexpr int max_turns_owed = 2;
constexpr int max_cushion_ticks = 6;
/// A stall adds a quarter of a tick, and this drains it in four seconds.
constexpr int cushion_drain_divisor = 480;

}  // namespace

void Pacer::begin_epoch(Tick first_turn, std::optional<Duration> transit, Time now) {
  alone_ = !transit;
  first_turn_ = next_turn_ = first_turn;
  seal_due_ = now;
  lags_ = {};
  delay_ = transit ? wanted_delay(*transit) : Duration{};
}

void Pacer::set_interval(Duration interval, Time now) {
  if (std::exchange(interval_, interval) == interval) return;
  seal_due_ = std::clamp(seal_due_, now, now + interval);
  lags_ = {};
  delay_ = std::min<Duration>(delay_, (max_lead - spare_lead) * interval_);
}

Tick Pacer::lead() const {
  // Alone, a command always runs on the tick after it was given, whatever the speed.
  if (alone_) return 1;
  if (interval_ == Duration{}) return unpaced_lead;
  return std::min(static_cast<Tick>(delay_ / interval_) + 1 + spare_lead, max_lead);
}

void Pacer::sealed(Time now) {
  // Within the tolerance nobody eases off, or errors of measurement would slow all peers in turn.
  const Duration tolerance = interval_ / 8;
  const Duration ease = std::clamp((std::ranges::max(lags_) - tolerance) / 4, Duration{}, interval_);
  const Duration slip = std::max(now - max_turns_owed * interval_ - seal_due_, ease);
  for (Duration& lag : lags_) lag -= slip;
  seal_due_ += slip + interval_;
  ++next_turn_;
}

// A packet can be held up but never hurried, so an early sample is believed at once and a late one slowly.
void Pacer::observe(PeerId peer, Tick turn, Time sealed_at) {
  const Duration sample = sealed_at - seal_time(turn);
  lags_[peer] = std::min(sample, lags_[peer] + (sample - lags_[peer]) / 4);
}

// After a stall, or when the delay shrinks, the game runs at most a quarter faster until it has caught up. What is
// left of an earlier epoch runs at once, since the others may be waiting.
Time Pacer::step_due(Tick tick) const {
  if (tick < first_turn_) return Time::min();
  return std::max(seal_time(tick) + delay_, stepped_at_ + interval_ * 4 / 5);
}

// An epoch's first tick waits for the agreement, which says nothing of the links.
void Pacer::stepped(Tick tick, Duration transit, bool stalled, Time now) {
  stepped_at_ = now;
  if (alone_ || tick <= first_turn_) return;
  cushion_ += stalled ? interval_ / 4 : -interval_ / cushion_drain_divisor;
  cushion_ = std::clamp(cushion_, Duration{}, max_cushion_ticks * interval_);
  delay_ += std::clamp(wanted_delay(transit) - delay_, -interval_ / 32, interval_ / 2);
}

Duration Pacer::wanted_delay(Duration transit) const {
  return std::min<Duration>(transit + cushion_ + interval_ / 2, (max_lead - spare_lead) * interval_);
}

Time Pacer::seal_time(Tick turn) const { return seal_due_ + interval_ * (std::int64_t{turn} - next_turn_); }

}  // namespace muster::net
