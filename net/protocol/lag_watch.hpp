#pragma once

#include "net/protocol/contacts.hpp"

namespace muster::net {

/// Works out who holds the room up. A peer reports its own processor. Its link is blamed when most of the others have
/// lately been waiting for its turns, so one with a bad link cannot accuse everyone else.
class LagWatch {
 public:
  /// Since the last call, this peer has been waiting for the turns of `awaited`.
  void advance(PeerSet awaited, Time now);
  PeerSet blames() const { return blames_; }
  Lag lag_of(PeerId peer, PeerId self, PeerSet active, const Contacts& contacts, Time now) const;

 private:
  /// By peer: time waited, which drains while it is not awaited.
  std::array<Duration, max_peers> waited_{};
  PeerSet owing_;
  PeerSet blames_;
  std::optional<Time> advanced_at_;
};

}  // namespace muster::net
