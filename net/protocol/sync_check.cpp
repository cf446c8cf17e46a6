#include "net/protocol/sync_check.hpp"

namespace muster::net {

std::optional<Mismatch> SyncCheck::compare(std::span<const TurnLog> logs, Tick end) {
  for (; agreed_ticks_ < end && lacking(logs).none(); ++agreed_ticks_) {
    if (const PeerSet odd = odd_peers(logs); odd.any()) return Mismatch{agreed_ticks_, odd};
  }
  return std::nullopt;
}

PeerSet SyncCheck::lacking(std::span<const TurnLog> logs) const {
  PeerSet peers;
  for (std::size_t peer = 0; peer < logs.size(); ++peer) {
    peers[peer] = logs[peer].checksum_count() <= agreed_ticks_ && !logs[peer].end();
  }
  return peers;
}

PeerSet SyncCheck::odd_peers(std::span<const TurnLog> logs) const {
  const auto having = [&](const auto& wanted) {
    PeerSet peers;
    for (std::size_t peer = 0; peer < logs.size(); ++peer) {
      peers[peer] = logs[peer].checksum_count() > agreed_ticks_ && wanted(logs[peer].checksum(agreed_ticks_));
    }
    return peers;
  };
  const PeerSet all = having([](u32 /*checksum*/) { return true; });
  PeerSet grouped;
  PeerSet largest;
  bool tied = false;
  for (std::size_t peer = 0; peer < logs.size(); ++peer) {
    if (!all[peer] || grouped[peer]) continue;
    const PeerSet group = having([&](u32 checksum) { return checksum == logs[peer].checksum(agreed_ticks_); });
    grouped |= group;
    if (group.count() < largest.count()) continue;
    tied = group.count() == largest.count();
    largest = group;
  }
  return tied ? all : all & ~largest;
}

}  // namespace muster::net
