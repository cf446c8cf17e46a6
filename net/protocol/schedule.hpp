#pragma once

#include "net/protocol/types.hpp"

namespace muster::net {

/// When an active peer means to seal its turns and run them, as things stand.
struct Schedule {
  /// What is submitted now is in this step, unless it is too large or an agreement comes between.
  Tick next_turn = 0;
  /// Of that turn. It is in the past while a stall holds the turn back.
  Time seal_due;
  Duration interval{};
  /// From sealing a turn to running its step.
  Duration delay{};
};

}  // namespace muster::net
