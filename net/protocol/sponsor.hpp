#pragma once

#include "net/protocol/contacts.hpp"

namespace muster::net {

/// Chooses the peer that gives this one the chronicle and takes its letters. It keeps one that serves, and otherwise
/// tries the others in turn.
class Sponsor {
 public:
  Sponsor(std::optional<PeerId> first, Time now) : peer_(first), chosen_at_(now), fed_at_(now) {}

  /// `position` is how much of the chronicle this peer has.
  void choose(const Contacts& contacts, PeerSet candidates, PeerSet active, u64 position, Time now);
  std::optional<PeerId> peer() const { return peer_; }
  /// How long others have had more of the chronicle while none of it came.
  Duration starved(Time now) const { return now - fed_at_; }

 private:
  std::optional<PeerId> peer_;
  Time chosen_at_;
  Time fed_at_;
  u64 position_ = 0;
};

}  // namespace muster::net
