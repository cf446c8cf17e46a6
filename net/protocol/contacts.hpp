#pragma once

#include <map>
#include <memory>

#include "net/protocol/byte_log.hpp"
#include "net/protocol/ledger.hpp"
#include "net/protocol/link.hpp"

namespace muster::net {

/// Where this peer can find one that `via` sees at `address`.
Address as_seen_through(Address address, const Address& via);

/// What this peer knows of another, beyond what the ledger says.
struct Contact {
  PublicKey exchange_key{};
  Address address;
  Link link;
  /// Both from its latest update.
  Epoch epoch = 0;
  wire::Standing standing;
  /// The latest, by any way, and when it came.
  wire::Pulse pulse;
  Time alive_at;

  Time sent_at = Time::min();
  bool owed_update = true;
  std::map<wire::LogId, Feed> feeds;
  bool dismissed = false;

  bool wants(wire::LogId log) const { return std::ranges::contains(standing.wants, log, &wire::Want::log); }
};

/// The other peers of the room: where they are, whether they live, and who reaches whom.
class Contacts {
 public:
  Contacts(PeerId self, Time born) : self_(self), born_(born) {}

  void add(const Member& member, const Address& address, Time now);
  void remove(PeerId peer);

  PeerSet all() const { return all_; }
  Contact& operator[](PeerId peer) { return *contacts_[peer]; }
  const Contact& operator[](PeerId peer) const { return *contacts_[peer]; }
  std::optional<PeerId> find(const PublicKey& exchange_key) const;

  /// Returns false if a later update has come before it.
  bool hear(PeerId peer, const Address& from, wire::Update& update, Time now);
  void feel(PeerId peer, const wire::Pulse& pulse, Time now);
  static u32 beat_at(Time born, Time now);
  u32 own_beat() const { return own_beat_; }

  /// Since this peer had a sign of life from it, by any way.
  Duration silence(PeerId peer, Time now) const { return peer == self_ ? Duration{} : now - (*this)[peer].alive_at; }
  PeerSet silent_for(Duration duration, Time now) const;
  /// Those to which its link works.
  PeerSet reached(Duration patience, Time now) const;
  /// Those of `peers` to which `from` has a way that leads through none but them, as far as this peer can see.
  PeerSet connected(PeerId from, PeerSet peers, Time now) const;
  /// How long the slowest turn of `peers` takes to get here, nearly always, if packets go out every `repeat`.
  Duration transit(PeerSet peers, Duration repeat, Time now) const;

 private:
  PeerId self_;
  Time born_;
  u32 own_beat_ = 0;
  PeerSet all_;
  std::array<std::unique_ptr<Contact>, max_peers> contacts_;
};

}  // namespace muster::net
