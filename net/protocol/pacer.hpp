#pragma once

#include "net/protocol/types.hpp"

namespace muster::net {

/// Decides when a peer seals each turn and runs each tick.
///
/// All peers seal turn n at about the same moment, because one that is ahead eases off. Each then runs tick n after an
/// input delay of its own, long enough for the others' turns to arrive. Sealing goes on through a short stall, so one
/// peer's bad luck does not reach the rest.
class Pacer {
 public:
  /// With an `interval` of zero, everything is due at once.
  Pacer(Duration interval, std::size_t peers, Time now);

  /// How far this peer's turns may now be ahead of the last tick that it has run.
  Tick lead() const;
  Time seal_due() const { return seal_due_; }
  void sealed(Time now);
  /// Learns when another peer sealed a turn, on this peer's clock.
  void observe(PeerId peer, Tick turn, Time sealed_at);

  Time step_due(Tick tick) const;
  /// `transit` is how long the others' turns take to get here.
  void stepped(Time now, Duration transit, bool stalled);

 private:
  Time seal_time(Tick turn) const;

  Duration interval_;
  Tick next_turn_ = 1;
  Time seal_due_;
  Time stepped_at_;
  Duration delay_{};
  /// Delay for what the links do not show, such as a busy processor. Stalls add to it, and it drains slowly.
  Duration cushion_{};
  /// By peer: how much later than this one it seals.
  std::vector<Duration> lags_;
};

}  // namespace muster::net
