#pragma once

#include "net/protocol/channels.hpp"
#include "net/protocol/chronicle.hpp"
#include "net/protocol/contacts.hpp"
#include "net/protocol/term.hpp"

namespace muster::net {

/// Sends each peer what it lacks.
///
/// An update says how much its sender has of each log that it wants from the receiver. An active peer wants the
/// receiver's own log, and that of every author to whom its link does not work. So everything arrives as long as the
/// working links connect the active peers.
class Mesh {
 public:
  /// What this peer has to say.
  struct News {
    Epoch epoch = 0;
    PeerSet active;
    /// Null for a follower.
    const Term* term = nullptr;
    /// Whom it asks for the chronicle.
    std::optional<PeerId> sponsor;
    PeerSet blames;
    bool overloaded = false;
  };

  Mesh(PeerId self, Channels& channels, Contacts& contacts, const Chronicle& chronicle)
      : self_(self), channels_(&channels), contacts_(&contacts), chronicle_(&chronicle) {}

  void set_tick_interval(Duration interval);
  /// Busy links get a packet this long after the last, if no turn comes first.
  Duration resend_interval() const { return resend_interval_; }
  /// Makes an update due to each of `peers`.
  void hurry(PeerSet peers);

  void send(const News& news, Time now);
  Time deadline() const { return deadline_; }

 private:
  bool is_busy(PeerId peer, const News& news, Time now) const;
  wire::Standing standing_for(PeerId peer, const News& news, PeerSet direct) const;
  void send_logs(Contact& contact, wire::Update update, const News& news, Time now);
  void send_votes(const Contact& contact, const Term& term);

  PeerId self_;
  Channels* channels_;
  Contacts* contacts_;
  const Chronicle* chronicle_;
  Duration resend_interval_{};
  Time deadline_ = Time::min();
};

}  // namespace muster::net
