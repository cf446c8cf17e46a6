#pragma once

#include "net/soak/soak.hpp"

namespace muster::app {

struct BotSoakResult : net::SoakResult {
  /// That the peers found and named.
  std::size_t desyncs = 0;
};

/// Plays a whole game of bots among real peers on the simulated network, with seeded desyncs, a crash and an observer.
/// It fails if two peers confirm different histories, if a desync is missed, misnamed or invented, or if the game does
/// not come to its end.
BotSoakResult soak_bots(net::u64 seed);

}  // namespace muster::app
