#include "net/protocol/contacts.hpp"

namespace muster::net {

Address as_seen_through(Address address, const Address& via) {
  if (address.is_loopback()) address.ip = via.ip;
  const bool link_local = address.ip[0] == 0xfe && (address.ip[1] & 0xc0U) == 0x80;
  address.scope = link_local ? via.scope : 0;
  return address;
}

void Contacts::add(const Member& member, const Address& address, Time now) {
  contacts_[member.id] = std::make_unique<Contact>(
      Contact{.exchange_key = member.credentials.exchange_key, .address = address, .alive_at = now});
  all_.set(member.id);
}

void Contacts::remove(PeerId peer) {
  contacts_[peer].reset();
  all_.reset(peer);
}

std::optional<PeerId> Contacts::find(const PublicKey& exchange_key) const {
  for (const PeerId peer : Each(all_)) {
    if ((*this)[peer].exchange_key == exchange_key) return peer;
  }
  return std::nullopt;
}

bool Contacts::hear(PeerId peer, const Address& from, wire::Update& update, Time now) {
  Contact& contact = (*this)[peer];
  if (!contact.link.receive(update.stamp, now)) return false;
  // Where its packets come from is better than where another peer saw it, which may be on another network.
  contact.address = from;
  if (std::exchange(contact.epoch, update.logs.epoch) != update.logs.epoch) {
    contact.feeds.clear();
    contact.owed_update = true;
  }
  contact.standing = std::move(update.standing);
  if (contact.link.works(now, Duration{1})) own_beat_ = beat_at(born_, now);
  feel(peer, contact.standing.pulse, now);
  for (const auto& [other, mark, pulse] : update.pulses) {
    if (other < max_peers && all_[other] && (*this)[other].exchange_key[0] == mark) feel(other, pulse, now);
  }
  return true;
}

void Contacts::feel(PeerId peer, const wire::Pulse& pulse, Time now) {
  Contact& contact = (*this)[peer];
  if (pulse.beat <= contact.pulse.beat) return;
  contact.pulse = pulse;
  contact.alive_at = now;
}

u32 Contacts::beat_at(Time born, Time now) { return static_cast<u32>((now - born) / std::chrono::milliseconds(16)); }

PeerSet Contacts::silent_for(Duration duration, Time now) const {
  return those_of(all_, [&](PeerId peer) { return silence(peer, now) >= duration; });
}

PeerSet Contacts::reached(Duration patience, Time now) const {
  return those_of(all_, [&](PeerId peer) { return (*this)[peer].link.works(now, patience); });
}

PeerSet Contacts::connected(PeerId from, PeerSet peers, Time now) const {
  const PeerSet direct = reached(Link::idle_patience, now);
  const auto known_links_of = [&](PeerId peer) {
    return peer == self_ ? direct : direct[peer] ? (*this)[peer].standing.reaches : PeerSet{};
  };
  PeerSet found = PeerSet{}.set(from);
  for (PeerSet before; found != before;) {
    before = found;
    for (const PeerId peer : Each(peers)) {
      const PeerSet links = known_links_of(peer);
      if (found[peer]) found |= links & peers;
      if ((links & found).any()) found.set(peer);
    }
  }
  return found;
}

Duration Contacts::transit(PeerSet peers, Duration repeat, Time now) const {
  // The share of ticks that the input delay allows to be late through loss.
  constexpr double late_tick_risk = 0.004;
  peers &= all_;
  const PeerSet direct = reached(Link::idle_patience, now) & peers;
  Duration slowest{};
  for (const PeerId peer : Each(direct)) {
    slowest =
        std::max(slowest, (*this)[peer].link.transit(repeat, late_tick_risk / static_cast<double>(peers.count())));
  }
  // A relayed turn crosses two links, and between them waits for the relay's next packet.
  return direct == peers ? slowest : 2 * slowest + repeat;
}

}  // namespace muster::net
