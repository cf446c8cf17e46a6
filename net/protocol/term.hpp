#pragma once

#include "net/protocol/agreement.hpp"
#include "net/protocol/round.hpp"

namespace muster::net {

/// What an active peer has for the length of one epoch.
struct Term {
  Round round;
  Agreement agreement;
  /// By voter, the latest, to pass on. Empty until there is one.
  std::vector<wire::SignedVote> votes;

  void keep(const wire::SignedVote& vote) {
    votes.resize(std::max<std::size_t>(votes.size(), vote.vote.voter + 1U));
    votes[vote.vote.voter] = vote;
  }
};

}  // namespace muster::net
