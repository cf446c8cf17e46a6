#pragma once

#include <deque>

#include "sim/player_view.hpp"

namespace muster::app {

/// How fast the viewing seat has mined of late.
class Income {
 public:
  void observe(const sim::PlayerView& view);
  sim::i64 per_minute() const;

 private:
  struct Sample {
    sim::Tick tick = 0;
    sim::i64 mined = 0;
  };

  std::optional<sim::Seat> seat_;
  /// One a second, oldest first.
  std::deque<Sample> samples_;
};

}  // namespace muster::app
