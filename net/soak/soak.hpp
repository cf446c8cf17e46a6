#pragma once

#include "net/protocol/session.hpp"

namespace muster::net {

struct SoakResult {
  std::size_t peers = 0;
  /// That have a verdict.
  Tick ticks = 0;
  Epoch epochs = 0;
  /// Every peer that held the latest state crashed or quit, so there was nothing to go on from.
  bool extinct = false;
  std::optional<std::string> fault;
};

/// Plays a tiny game among 2 to 16 peers through seeded faults, and then mends them. It fails if there are ever two
/// histories, if a quorum does not go on, or if anyone cannot come back.
SoakResult soak(u64 seed, Flaw flaw = Flaw::none);

}  // namespace muster::net
