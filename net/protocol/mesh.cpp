#include "net/protocol/mesh.hpp"

namespace muster::net {
namespace {

/// The most that an update's fixed fields, a want, and a slice without its bytes take on the wire.
constexpr std::size_t update_bytes = 40;
constexpr std::size_t want_bytes = 11;
constexpr std::size_t slice_bytes = 14;
/// Bounds what one peer is sent at a time, and so what its socket must buffer.
constexpr std::size_t max_burst_packets = 16;
/// A peer that is silent for this long is not waited for at the end of a match.
constexpr Duration linger = std::chrono::seconds(2);
/// The share of ticks that the input delay allows to be late through loss.
constexpr double late_tick_risk = 0.004;

}  // namespace

Mesh::Mesh(const Admission& admission, Time now)
    : match_(admission.match), self_(admission.self), logs_(admission.members.size()) {
  // The others may still be in the lobby, and yet to learn of the start.
  const Time all_started_at = now + lobby_timeout;
  for (const wire::Member& member : admission.members) {
    remotes_.push_back({.address = member.address, .alive_at = all_started_at, .heard_at = now});
  }
}

bool Mesh::is_ours(const wire::Update& update) const {
  const auto of_a_member = [&](const auto& part) { return part.author < size(); };
  return update.match == match_ && update.to == self_ && update.from != self_ && update.from < size() &&
         update.wants.size() <= size() && std::ranges::all_of(update.wants, of_a_member) &&
         std::ranges::all_of(update.slices, of_a_member);
}

void Mesh::receive(const wire::Update& update, const Address& from, Time now) {
  for (const wire::Slice& slice : update.slices) receive_slice(slice, now);

  Remote& remote = remotes_[update.from];
  if (!remote.link.receive(update.stamp, now)) return;
  // Where its packets come from is better than where the lobby saw it, which may be on another network.
  remote.address = from;
  remote.heard_at = now;
  remote.wants = update.wants;
  remote.settled = update.settled;
  if (!remote.link.works(now)) return;
  remote.alive_at = now;
  const PeerSet reached(update.reaches);
  for (PeerId peer = 0; peer < size(); ++peer) {
    if (reached[peer]) remotes_[peer].alive_at = now;
  }
}

void Mesh::receive_slice(const wire::Slice& slice, Time now) {
  TurnLog& log = logs_[slice.author];
  // No peer can run a tick without our turn, so a correct one never gets further ahead than this.
  if (slice.author == self_ || log.last_turn() > logs_[self_].last_turn() + max_lead) return;
  const u64 before = log.size();
  log.receive(slice.offset, slice.bytes);
  if (log.size() > before) remotes_[slice.author].alive_at = now;
}

void Mesh::send(Time now, std::vector<Packet>& packets) {
  PeerSet reached;
  for (PeerId peer = 0; peer < size(); ++peer) reached[peer] = link(peer).works(now);
  for (PeerId peer = 0; peer < size(); ++peer) {
    const bool gone = logs_[peer].end() && now - remotes_[peer].heard_at > linger;
    if (peer != self_ && !gone) send_to(peer, reached, now, packets);
  }
}

void Mesh::send_to(PeerId peer, PeerSet reached, Time now, std::vector<Packet>& packets) {
  Remote& remote = remotes_[peer];
  wire::Update update{match_, self_, peer, remote.link.stamp(now), static_cast<u16>(reached.to_ulong()), settled_};
  for (PeerId author = 0; author < size(); ++author) {
    const bool needs_relay = author != self_ && !reached[author] && !logs_[author].end();
    if (author == peer || needs_relay) update.wants.push_back({author, logs_[author].size()});
  }

  const std::size_t full_room = max_packet_bytes - update_bytes - want_bytes * update.wants.size();
  const std::size_t last_packet = packets.size() + max_burst_packets - 1;
  std::size_t room = full_room;
  // What it wanted before it fell silent is stale, and it gets our log through the others.
  if (!remote.link.hears(now) || remote.settled) remote.wants.clear();
  for (auto [author, offset] : remote.wants) {
    for (std::span<const u8> rest = logs_[author].bytes_from(offset); !rest.empty();) {
      if (room <= slice_bytes) {
        if (packets.size() == last_packet) break;
        packets.push_back({remote.address, wire::encode(update)});
        update.slices.clear();
        room = full_room;
      }
      const std::span<const u8> part = rest.first(std::min(rest.size(), room - slice_bytes));
      update.slices.push_back({author, offset, {part.begin(), part.end()}});
      room -= slice_bytes + part.size();
      offset += part.size();
      rest = rest.subspan(part.size());
    }
  }
  packets.push_back({remote.address, wire::encode(std::move(update))});
}

PeerSet Mesh::unsettled(Time now) const {
  PeerSet peers;
  for (PeerId peer = 0; peer < size(); ++peer) {
    peers[peer] = peer != self_ && !remotes_[peer].settled && now - remotes_[peer].heard_at <= linger;
  }
  return peers;
}

PeerSet Mesh::caught_up() const {
  const auto at_our_end = [&](const wire::Want& want) {
    return want.author == self_ && want.offset == logs_[self_].size();
  };
  PeerSet peers;
  for (PeerId peer = 0; peer < size(); ++peer) peers[peer] = std::ranges::any_of(remotes_[peer].wants, at_our_end);
  return peers;
}

Duration Mesh::transit(Duration repeat, Time now) const {
  Duration slowest{};
  bool relayed = false;
  for (PeerId peer = 0; peer < size(); ++peer) {
    if (peer == self_ || logs_[peer].end()) continue;
    if (link(peer).works(now)) {
      slowest = std::max(slowest, link(peer).transit(repeat, late_tick_risk / (size() - 1)));
    } else {
      relayed = true;
    }
  }
  // A relayed turn crosses two links, and between them waits for the relay's next packet.
  return relayed ? 2 * slowest + repeat : slowest;
}

}  // namespace muster::net
