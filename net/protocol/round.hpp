#pragma once

#include "net/protocol/turn_log.hpp"

namespace muster::net {

/// One epoch's lockstep: the logs of its active peers, and what they come to tick by tick.
class Round {
 public:
  Round(PeerSet active, Tick last_before, Tick last_judged);

  TurnLog& log(PeerId peer) { return authors_[peer]->log; }
  const TurnLog& log(PeerId peer) const { return authors_[peer]->log; }

  /// The last tick of which it has everyone's turn.
  Tick held() const;
  /// Those whose turn for `tick` is missing.
  PeerSet lacking(Tick tick) const;
  PeerSet broken() const;

  /// For the next tick, which must be held.
  wire::Deeds take_deeds();

 private:
  struct Author {
    TurnLog log;
    /// From turns that have been taken, for the ticks that have no verdict.
    std::deque<u32> checksums;
  };

  std::vector<Verdict::Group> take_verdict();

  PeerSet active_;
  Tick last_judged_;
  std::array<std::optional<Author>, max_peers> authors_;
};

}  // namespace muster::net
