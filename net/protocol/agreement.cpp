#include "net/protocol/agreement.hpp"

namespace muster::net {
namespace {

/// Each peer gives those before it this long to open a ballot.
constexpr Duration stagger = std::chrono::milliseconds(250);
/// When links come back after an outage, the first peers to meet wait this long for the rest.
constexpr Duration reunion = std::chrono::milliseconds(600);

}  // namespace

void follow(wire::Vote& own, const wire::Vote& other) {
  own.promised = std::max(own.promised, other.promised);
  if (other.accepted && other.accepted->ballot == own.promised) own.accepted = other.accepted;
}

Agreement::Agreement(Epoch epoch, PeerSet voters, PeerId self, Duration drop_after, Flaw flaw)
    : voters_(voters), drop_after_(drop_after), flaw_(flaw), own_{epoch, self} {
  votes_[self] = own_;
}

bool Agreement::is_news(const wire::Vote& vote) const {
  return vote.epoch == own_.epoch && vote.voter < max_peers && voters_[vote.voter] && vote.voter != own_.voter &&
         vote.sequence > votes_[vote.voter].sequence;
}

void Agreement::receive(const wire::Vote& vote, Time now) {
  votes_[vote.voter] = vote;
  blank_ = false;
  news_at_ = now;
  if (vote.promised > own_.promised) promised_at_ = now;
  follow(own_, vote);
}

std::optional<wire::Vote> Agreement::advance(const View& view, Time now) {
  if ((voters_ & (view.responsive | intending(wire::Intent::reborn))).count() < quorum()) {
    quorum_since_.reset();
  } else if (!quorum_since_) {
    quorum_since_ = now;
  }
  // Those who came back to vote are not heard between votes, and may have gone again.
  const bool votes_come = now - news_at_ <= drop_after_ + reunion;
  stranded_ = !quorum_since_ || ((voters_ & view.responsive).count() < quorum() && !votes_come);
  const PeerSet silent = quorum_since_ && now - *quorum_since_ >= reunion ? view.silent & voters_ : PeerSet{};

  consider_ballot(view, silent, now);
  if (own_.promised != 0) {
    own_.held = view.held;
    const bool proposed = own_.accepted && own_.accepted->ballot == own_.promised;
    if (own_.promised % max_peers == own_.voter && !proposed) {
      if (const auto proposal = choose(view, silent)) own_.accepted = {own_.promised, *proposal};
    }
  }
  if (own_ == votes_[own_.voter]) return std::nullopt;
  ++own_.sequence;
  blank_ = false;
  return votes_[own_.voter] = own_;
}

std::optional<wire::Proposal> Agreement::decision() const {
  if (blank_) return std::nullopt;
  for (const PeerId peer : Each(voters_)) {
    const std::optional<wire::Acceptance>& accepted = votes_[peer].accepted;
    if (!accepted) continue;
    const PeerSet same = those_of(voters_, [&](PeerId other) { return votes_[other].accepted == accepted; });
    if (same.count() >= quorum()) return accepted->proposal;
  }
  return std::nullopt;
}

PeerSet Agreement::votes_against(PeerId peer) const {
  return those_of(voters_, [&](PeerId voter) { return vote_of(voter).against[peer]; });
}

PeerSet Agreement::intending(wire::Intent intent) const {
  return those_of(voters_, [&](PeerId voter) { return vote_of(voter).intent == intent; });
}

PeerSet Agreement::voted_out() const {
  if (blank_) return {};
  return those_of(voters_, [&](PeerId peer) { return votes_against(peer).count() > voters_.count() / 2; });
}

// A peer that sees no quorum opens none, so one that has gone deaf cannot keep outbidding the others.
void Agreement::consider_ballot(const View& view, PeerSet silent, Time now) {
  const bool needed = own_.promised != 0 || silent.any() || view.wanted != voters_ ||
                      intending(wire::Intent::stay) != voters_ || voted_out().any();
  if (!needed || !quorum_since_) return leaderless_since_.reset();

  const PeerSet able = voters_ & view.responsive & ~intending(wire::Intent::reborn);
  const auto proposer = static_cast<PeerId>(own_.promised % max_peers);
  // A proposer may have to wait a whole timeout for someone. If it takes far longer, another tries.
  const bool stale = proposer != own_.voter && now - promised_at_ > 2 * drop_after_ + reunion;
  if (own_.promised != 0 && able[proposer] && !stale) return leaderless_since_.reset();

  if (!leaderless_since_) leaderless_since_ = now;
  const auto rank = static_cast<int>(those_of(able, [&](PeerId peer) { return peer < own_.voter; }).count());
  if (now - *leaderless_since_ < rank * stagger) return;
  own_.promised = (own_.promised / max_peers + 1) * max_peers + own_.voter;
  leaderless_since_.reset();
}

std::optional<wire::Proposal> Agreement::choose(const View& view, PeerSet silent) const {
  const PeerSet answered = those_of(voters_, [&](PeerId peer) { return vote_of(peer).promised == own_.promised; });
  if (answered.count() < quorum()) return std::nullopt;

  const wire::Acceptance* highest = nullptr;
  for (const PeerId peer : Each(answered)) {
    const std::optional<wire::Acceptance>& accepted = vote_of(peer).accepted;
    if (accepted && (highest == nullptr || accepted->ballot > highest->ballot)) highest = &*accepted;
  }
  if (highest != nullptr && flaw_ != Flaw::forget_accepted) return highest->proposal;

  wire::Proposal proposal{.quit = intending(wire::Intent::quit), .vanished = silent | intending(wire::Intent::reborn)};
  // One that quits is waited for while it lasts, since it may hold turns that the others lack.
  PeerSet holders = voters_ & ~(proposal.vanished | (proposal.quit & ~view.responsive));
  // Those who voted a peer out may have gone since, and left it the only one with the game.
  if ((holders & ~voted_out()).any()) proposal.voted_out = voted_out();
  holders &= ~proposal.voted_out;
  if (holders.none() || (holders & ~answered).any()) return std::nullopt;
  proposal.last_tick = ~Tick{0};
  for (const PeerId peer : Each(holders)) proposal.last_tick = std::min(proposal.last_tick, vote_of(peer).held);
  const PeerSet ahead = those_of(holders, [&](PeerId peer) { return vote_of(peer).held > proposal.last_tick; });
  if (ahead.any() && flaw_ != Flaw::lowest_turn) return std::nullopt;

  const PeerSet leavers = proposal.quit | proposal.vanished | proposal.voted_out;
  // If all who are wanted leave, the others stay active, and the game can choose again.
  proposal.active = ((view.wanted & ~leavers).any() ? view.wanted : voters_) & ~leavers;
  return proposal;
}

}  // namespace muster::net
