#pragma once

#include "net/soak/soak.hpp"

namespace muster::app {

struct BotSoakResult : net::SoakResult {
  /// That the peers found and named.
  std::size_t desyncs = 0;
  /// A hash of the checksums of all confirmed ticks.
  net::u64 history = 0;
  net::u64 predicted_frames = 0;
};

/// Which peers predict.
enum class Predicting : net::u8 {
  off,
  on,
  mixed,
  each,  ///< the game is played in all three ways, and fails unless every checksum is the same
};

/// Plays a whole game of bots among real peers on the simulated network, with seeded desyncs, a crash and an observer.
/// It fails if two peers confirm different histories, if a desync is missed, misnamed or invented, or if the game does
/// not come to its end.
BotSoakResult soak_bots(net::u64 seed, Predicting predicting = Predicting::mixed);

}  // namespace muster::app
