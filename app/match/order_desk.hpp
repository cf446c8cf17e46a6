#pragma once

#include <deque>

#include "app/match/latency_meter.hpp"
#include "app/match/match.hpp"

namespace muster::app {

/// Follows this peer's orders from being issued to being seen. One thread at a time may use it.
class OrderDesk {
 public:
  /// Gives the message for a person's commands, and counts it as sent.
  net::Bytes write(sim::Seat seat, std::vector<sim::Command> commands);
  /// For a message of the bots.
  void note_sent() { issued_at_.push_back(Clock::now()); }
  /// The oldest `count` have come back. Those that wait through a pause say nothing of the network.
  void note_returned(std::size_t count, bool ran);
  void note_shown();

  /// Forgets the messages on their way. The window believes that its selections have arrived, so this gives the last
  /// of each register, to be sent again.
  std::vector<sim::Command> lose_messages();
  /// At the end of a match.
  void lose_selections() { selections_ = {}; }

  const LatencyMeter& order_latency() const { return order_latency_; }
  const LatencyMeter& shown_latency() const { return shown_latency_; }

 private:
  std::array<std::optional<sim::Select>, sim::selection_registers> selections_;
  /// Of each message that has not come back.
  std::deque<Clock::time_point> issued_at_;
  /// Of those that have run but are in no frame yet.
  std::vector<Clock::time_point> unshown_;
  LatencyMeter order_latency_;
  LatencyMeter shown_latency_;
};

}  // namespace muster::app
