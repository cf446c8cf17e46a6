#pragma once

#include "net/protocol/wire.hpp"

namespace muster::net {

/// What a lobby hands to the match that it starts.
struct Admission {
  /// Marks the match's packets.
  u64 match = 0;
  PeerId self = 0;
  /// By peer.
  std::vector<wire::Member> members;
  Duration drop_after{};
};

}  // namespace muster::net
