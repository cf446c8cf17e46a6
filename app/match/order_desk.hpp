#pragma once

#include <deque>

#include "app/match/latency_meter.hpp"
#include "app/prediction/briefing.hpp"
#include "net/protocol/session.hpp"

namespace muster::app {

/// Follows this peer's orders from being issued to being seen. One thread at a time may use it.
class OrderDesk {
 public:
  /// Submits a person's commands.
  SentOrders send(sim::Seat seat, std::vector<sim::Command> commands, net::Session& session, net::Time now);
  /// For a message of the bots, just submitted.
  SentOrders note_sent(std::vector<sim::SeatCommand> commands, const net::Session& session, net::Time now);
  /// The oldest `count` have come back. Those that wait through a pause say nothing of the network.
  void note_returned(std::size_t count, bool ran, net::Time now);
  /// The view has been handed a state with all orders up to that serial.
  void note_shown(sim::u64 serial, net::Time now);
  /// The serial of the last that have run, or never will.
  sim::u64 done() const { return done_; }

  /// Forgets the messages on their way. The window believes that its selections have arrived, so this gives the last
  /// of each register, to be sent again.
  std::vector<sim::Command> lose_messages();
  /// At the end of a match.
  void lose_selections() { selections_ = {}; }

  void forget_latencies() { order_latency_ = shown_latency_ = {}; }
  const LatencyMeter& order_latency() const { return order_latency_; }
  const LatencyMeter& shown_latency() const { return shown_latency_; }

 private:
  struct Unshown {
    sim::u64 serial = 0;
    net::Time issued_at;
  };

  std::array<std::optional<sim::Select>, sim::selection_registers> selections_;
  sim::u64 sent_ = 0;
  sim::u64 done_ = 0;
  /// Of each message that has not come back.
  std::deque<net::Time> issued_at_;
  std::deque<Unshown> unshown_;
  LatencyMeter order_latency_;
  LatencyMeter shown_latency_;
};

}  // namespace muster::app
