#pragma once

#include <map>

#include "net/protocol/wire.hpp"

namespace muster::net {

/// Watches all the peers of one room for a broken promise.
class Referee {
 public:
  /// A peer had that state at a tick that can no longer be taken back.
  void confirm(Tick tick, u64 state);
  /// A peer has stored that memory, with its votes in it.
  void witness(const Bytes& memory);
  void object(std::string fault);

  /// Whether that peer was removed at the end of that epoch or a later one, though it may not know.
  bool has_removed(PeerId peer, Epoch epoch) const;
  /// The first.
  const std::optional<std::string>& fault() const { return fault_; }
  Tick confirmed_ticks() const { return static_cast<Tick>(states_.size()); }

 private:
  /// By tick, from 1 on.
  std::vector<std::optional<u64>> states_;
  /// Who has accepted the proposal of each ballot of each epoch.
  std::map<std::pair<Epoch, wire::Ballot>, PeerSet> acceptors_;
  /// By the epoch that each ends.
  std::map<Epoch, wire::Proposal> decisions_;
  std::optional<std::string> fault_;
};

}  // namespace muster::net
