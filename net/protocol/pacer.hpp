#pragma once

#include <optional>

#include "net/protocol/schedule.hpp"

namespace muster::net {

/// Decides when an active peer seals each turn and runs each tick.
///
/// All peers seal turn n at about the same moment, because one that is ahead eases off. Each then runs tick n after an
/// input delay of its own, long enough for the others' turns to arrive. Sealing goes on through a short stall, so one
/// peer's bad luck does not reach the rest.
class Pacer {
 public:
  /// With an `interval` of zero, everything is due at once.
  explicit Pacer(Duration interval) : interval_(interval) {}

  /// `transit` is how long the others' turns take to get here; absent if there are no others.
  void begin_epoch(Tick first_turn, std::optional<Duration> transit, Time now);
  void set_interval(Duration interval, Time now);
  Duration interval() const { return interval_; }
  std::optional<Schedule> schedule() const {
    return alone_ ? std::nullopt : std::optional<Schedule>({next_turn_, seal_due_, interval_, delay_});
  }

  /// How far this peer's turns may now be ahead of the last tick that it has run.
  Tick lead() const;
  Time seal_due() const { return seal_due_; }
  void sealed(Time now);
  /// Learns when another peer sealed a turn, on this peer's clock.
  void observe(PeerId peer, Tick turn, Time sealed_at);

  Time step_due(Tick tick) const;
  void stepped(Tick tick, Duration transit, bool stalled, Time now);

 private:
  Time seal_time(Tick turn) const;
  Duration wanted_delay(Duration transit) const;

  Duration interval_;
  bool alone_ = true;
  Tick first_turn_ = 1;
  Tick next_turn_ = 1;
  Time seal_due_;
  Time stepped_at_;
  Duration delay_{};
  /// Delay for what the links do not show, such as a busy processor. Stalls add to it, and it drains slowly.
  Duration cushion_{};
  /// By peer: how much later than this one it seals.
  std::array<Duration, max_peers> lags_{};
};

}  // namespace muster::net
