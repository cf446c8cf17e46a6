#pragma once

#include <array>

#include "net/protocol/types.hpp"
#include "sim/state/ids.hpp"

namespace muster::app {

/// How far this computer can afford to predict: so far that a rebuild in every frame would take half its interval.
class Allowance {
 public:
  static constexpr sim::Tick most_ticks = 16;

  /// Of a confirmed tick.
  void note_tick(net::Duration cost, net::Duration interval);
  /// Of a predicted one, which has no threads to help it.
  void note_guess(net::Duration cost) { guessed_.add(cost); }

  /// 0 if not at all.
  sim::Tick ticks() const { return ticks_; }

 private:
  /// The lower quartile of a second, since a thread that loses its processor for a moment says nothing of the next
  /// tick.
  class RecentCosts {
   public:
    void add(net::Duration cost) { costs_[next_++ % costs_.size()] = cost; }
    net::Duration usual() const;

   private:
    std::array<net::Duration, sim::ticks_per_second> costs_{};
    std::size_t next_ = 0;
  };

  RecentCosts confirmed_;
  RecentCosts guessed_;
  sim::Tick ticks_ = most_ticks;
  sim::Tick ticks_off_ = 0;
};

}  // namespace muster::app
