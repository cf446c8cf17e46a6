#include "net/protocol/link.hpp"

#include <cmath>

namespace muster::net {

wire::Stamp Link::stamp(Time now) {
  sent_at_[++sent_ % sent_at_.size()] = now;
  const Duration age = std::min<Duration>(now - heard_at_.value_or(now), std::chrono::hours(1));
  return {sent_, heard_, static_cast<u32>(age.count())};
}

bool Link::receive(const wire::Stamp& stamp, Time now) {
  if (stamp.sequence <= heard_ || stamp.echo > sent_) return false;
  constexpr u32 max_run_of_losses = 8;
  // An outage says nothing of the loss that follows it.
  if (heard_at_ && stamp.sequence - heard_ <= max_run_of_losses) measure_loss(stamp.sequence - heard_ - 1);
  heard_ = stamp.sequence;
  heard_at_ = now;
  if (stamp.echo > answered_) {
    answered_ = stamp.echo;
    answered_at_ = now;
    if (sent_ - stamp.echo < sent_at_.size()) {
      const Duration sample = now - sent_at_[stamp.echo % sent_at_.size()] - Duration{stamp.echo_age_us};
      measure_round_trip(std::max(sample, Duration{}));
    }
  }
  return true;
}

Duration Link::transit(Duration repeat, double risk) const {
  const double tries = loss_ > risk ? std::log(risk) / std::log(std::min(loss_, 0.5)) : 1;
  return round_trip_.value_or(Duration{}) / 2 + deviation_ + duration_cast<Duration>(repeat * (tries - 1));
}

// A plain mean at first, so that a bad link is known within a second, then a moving one.
void Link::measure_loss(u32 lost) {
  constexpr u32 window = 128;
  const auto add = [&](double sample) {
    loss_samples_ = std::min(loss_samples_ + 1, window);
    loss_ += (sample - loss_) / loss_samples_;
  };
  for (; lost > 0; --lost) add(1);
  add(0);
}

// The weights are TCP's (RFC 6298).
void Link::measure_round_trip(Duration sample) {
  const Duration mean = round_trip_.value_or(sample);
  deviation_ += (abs(sample - mean) - deviation_) / 4;
  round_trip_ = mean + (sample - mean) / 8;
}

}  // namespace muster::net
