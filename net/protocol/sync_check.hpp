#pragma once

#include "net/protocol/turn_log.hpp"

namespace muster::net {

/// Compares the peers' checksums in the order of their ticks. It judges a tick only when it has the checksum of every
/// peer that will ever give one, so all peers reach the same verdict.
class SyncCheck {
 public:
  /// Judges what it can of the ticks before `end`, and stops at the first mismatch.
  std::optional<Mismatch> compare(std::span<const TurnLog> logs, Tick end);

  /// All peers had the same checksums for the ticks before this one.
  Tick agreed_ticks() const { return agreed_ticks_; }
  /// Those whose checksum the next verdict waits for.
  PeerSet lacking(std::span<const TurnLog> logs) const;

 private:
  PeerSet odd_peers(std::span<const TurnLog> logs) const;

  Tick agreed_ticks_ = 0;
};

}  // namespace muster::net
