#pragma once

#include "net/protocol/wire.hpp"

namespace muster::net {

/// A lobby's packets are sparser than a match's, so it never gives up on a peer sooner than this.
inline constexpr Duration lobby_timeout = std::chrono::seconds(3);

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
