#pragma once

#include "net/protocol/session.hpp"
#include "net/protocol/wire.hpp"

namespace muster::net {

/// The two rules of a voter: promise the highest ballot, and accept what is proposed in no lower one.
void follow(wire::Vote& own, const wire::Vote& other);

/// One active peer's part in the Paxos decision that ends an epoch. Voters pass each other's latest votes around, so
/// it needs no direct links, and a lost packet is no special case.
///
/// A peer that has promised takes no more turns into its history. A proposal is made only when all who stay have
/// promised and hold the same turns, so none of them is past its last tick and each can reach it alone.
class Agreement {
 public:
  /// How things look to this peer.
  struct View {
    /// The last tick of which it has everyone's turn.
    Tick held = 0;
    /// Those with a recent sign of life, this one included.
    PeerSet responsive;
    /// Those without one for the whole timeout.
    PeerSet silent;
    /// Who should be active next.
    PeerSet wanted;
  };

  Agreement(Epoch epoch, PeerSet voters, PeerId self, Duration drop_after, Flaw flaw);

  /// Whether it is of this epoch and later than the voter's last.
  bool is_news(const wire::Vote& vote) const;
  void receive(const wire::Vote& vote, Time now);
  /// Returns this peer's vote if it has changed.
  std::optional<wire::Vote> advance(const View& view, Time now);

  void quit() { own_.intent = wire::Intent::quit; }
  void vote_out(PeerId peer) { own_.against[peer] = voters_[peer] && peer != own_.voter; }

  const wire::Vote& own() const { return own_; }
  bool frozen() const { return own_.promised != 0 && flaw_ != Flaw::no_freeze; }
  std::optional<wire::Proposal> decision() const;
  std::size_t quorum() const { return flaw_ == Flaw::no_quorum ? 1 : voters_.count() / 2 + 1; }
  bool has_quorum() const { return quorum_since_.has_value(); }
  /// It has no quorum, or only one that counts peers who have stopped voting.
  bool stranded() const { return stranded_; }
  PeerSet votes_against(PeerId peer) const;

 private:
  const wire::Vote& vote_of(PeerId peer) const { return peer == own_.voter ? own_ : votes_[peer]; }
  PeerSet intending(wire::Intent intent) const;
  PeerSet voted_out() const;
  void consider_ballot(const View& view, PeerSet silent, Time now);
  std::optional<wire::Proposal> choose(const View& view, PeerSet silent) const;

  PeerSet voters_;
  Duration drop_after_;
  Flaw flaw_;
  wire::Vote own_;
  /// This peer's is the last that `advance` returned.
  std::array<wire::Vote, max_peers> votes_;
  /// Nobody has voted, which spares most of the work.
  bool blank_ = true;
  std::optional<Time> quorum_since_;
  Time news_at_;
  bool stranded_ = false;
  std::optional<Time> leaderless_since_;
  Time promised_at_;
};

}  // namespace muster::net
