#pragma once

#include "net/protocol/admission.hpp"
#include "net/protocol/link.hpp"
#include "net/protocol/turn_log.hpp"

namespace muster::net {

/// Brings every peer's log to every other peer.
///
/// Each packet says how much of the receiver's log its sender has, and repeats all of the sender's log that the
/// receiver has not acknowledged, so a lost packet costs no round trip. A peer whose link to an author does not work
/// asks all the others for that log in the same way. So everything arrives as long as the working links connect the
/// peers.
class Mesh {
 public:
  Mesh(const Admission& admission, Time now);

  PeerId self() const { return self_; }
  PeerId size() const { return static_cast<PeerId>(logs_.size()); }
  TurnLog& log(PeerId peer) { return logs_[peer]; }
  const TurnLog& log(PeerId peer) const { return logs_[peer]; }
  std::span<const TurnLog> logs() const { return logs_; }
  const Link& link(PeerId peer) const { return remotes_[peer].link; }

  /// Whether it is from another peer of this match, and for this one.
  bool is_ours(const wire::Update& update) const;
  /// Takes one that is.
  void receive(const wire::Update& update, const Address& from, Time now);
  /// One packet to each peer, or a burst to those that lack a large turn.
  void send(Time now, std::vector<Packet>& packets);

  /// This peer needs nothing more, and tells the others so.
  void settle() { settled_ = true; }
  /// Those that are still there and have not settled. They may yet need this peer as a relay.
  PeerSet unsettled(Time now) const;
  /// Those that have acknowledged all of this peer's log.
  PeerSet caught_up() const;

  /// Since this peer, or one that it hears, last had a sign of life from `peer`.
  Duration silence(PeerId peer, Time now) const { return now - remotes_[peer].alive_at; }
  /// How long the slowest turn of a tick takes to get here, nearly always, if packets go out every `repeat`.
  Duration transit(Duration repeat, Time now) const;

 private:
  struct Remote {
    Address address;
    Link link;
    Time alive_at;
    Time heard_at;
    std::vector<wire::Want> wants;
    bool settled = false;
  };

  void receive_slice(const wire::Slice& slice, Time now);
  void send_to(PeerId peer, PeerSet reached, Time now, std::vector<Packet>& packets);

  u64 match_;
  PeerId self_;
  /// Both by peer. This peer's own remote is not used.
  std::vector<TurnLog> logs_;
  std::vector<Remote> remotes_;
  bool settled_ = false;
};

}  // namespace muster::net
