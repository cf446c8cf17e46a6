// What a resident does while it is active: it seals turns, writes the chronicle, and agrees on who else is active.

#include "net/protocol/resident.hpp"

namespace muster::net {
namespace {

using std::chrono::milliseconds;

constexpr Duration recent = milliseconds(700);
/// Followers are heard less often than active peers.
constexpr Duration min_follower_timeout = std::chrono::seconds(3);

}  // namespace

void Resident::begin_term(Time now) {
  term_.reset();
  if (!inside() || !active()[self_]) return;
  const RoomState& state = ledger_.state();
  term_ = std::make_unique<Term>(Term{{state.active, state.tick, state.judged},
                                      {state.epoch, state.active, self_, ledger_.drop_after(), means_.identity.flaw}});
  pacer_.begin_epoch(state.tick + 1, active().count() > 1 ? std::optional(transit(now)) : std::nullopt, now);
}

void Resident::serve_term(Time now) {
  if (std::exchange(seceding_, false) && lacks_quorum(now)) {
    // The others are not told: some may be going on together, in the room that keeps the old id.
    const PeerSet others = contacts_.all();
    for (const PeerId peer : Each(others)) {
      contacts_.remove(peer);
      post_.forget(peer);
    }
    leavers_.clear();
    ledger_.rename_room(means_.keyring.derive_number(Purpose::room, ledger_.state().id));
    means_.memory = {ledger_.state().id, means_.memory.password_key};
    carry_out({.last_tick = ledger_.state().tick, .active = PeerSet{}.set(self_), .vanished = others}, now);
  }
  while (may_seal() && now >= pacer_.seal_due()) seal_turn(now);
  if (!term_->agreement.frozen()) take_turns_through(term_->round.held(), now);
  agree(now);
}

bool Resident::may_seal() const {
  if (!term_ || term_->agreement.frozen()) return false;
  const TurnLog& log = term_->round.log(self_);
  return !log.broken() && log.last_turn() < playback_.ran() + pacer_.lead();
}

void Resident::seal_turn(Time now) {
  dismiss_silent_followers(now);
  TurnLog& log = term_->round.log(self_);
  log.append({playback_.checksums_after(log.last_reported()), post_.for_turn()});
  pacer_.sealed(now);
  mesh_.hurry(active());
}

void Resident::take_turns_through(Tick tick, Time now) {
  const u64 settled = chronicle_.settled();
  while (ledger_.state().tick < tick) {
    wire::Record deeds = term_->round.take_deeds();
    record(std::get<wire::Deeds>(deeds), now);
    chronicle_.write(ledger_.state().tick, deeds);
  }
  // Every active peer has run a tick that has a verdict. One that is alone need not wait for that.
  chronicle_.settle_through(active().count() == 1 ? ledger_.state().tick : ledger_.state().judged);
  // A lobby should answer at once. In a match, followers get a step or two at a time, in fewer packets.
  if (chronicle_.settled() == settled || interval_ == Duration{} || active().count() > 1) return;
  mesh_.hurry(those_of(contacts_.all(), [&](PeerId peer) { return contacts_[peer].wants(wire::chronicle); }));
}

void Resident::receive_vote(const wire::SignedVote& vote, Time now) {
  if (!term_ || !term_->agreement.is_news(vote.vote)) return;
  const PublicKey& key = ledger_.member(vote.vote.voter)->credentials.key;
  if (!is_genuine(vote, ledger_.state().id, key, means_.keyring.cryptography())) return;
  term_->agreement.receive(vote.vote, now);
  term_->keep(vote);
}

void Resident::agree(Time now) {
  Agreement& agreement = term_->agreement;
  if (leaving_) agreement.quit();
  const PeerSet broken = term_->round.broken();
  const PeerSet responsive =
      (contacts_.all() & ~contacts_.silent_for(std::min(recent, ledger_.drop_after()), now)).set(self_);
  const Agreement::View view{term_->round.held(), responsive, contacts_.silent_for(ledger_.drop_after(), now) | broken,
                             wanted_active(responsive, now)};
  if (const std::optional<wire::Vote> vote = agreement.advance(view, now)) {
    means_.memory.keep(*vote);
    term_->keep(means_.keyring.sign_vote(ledger_.state().id, *vote));
    mesh_.hurry(active());
    // The vote goes out even if it decides, and this term ends with it.
    send(now);
  }

  const std::optional<wire::Proposal> decision = agreement.decision();
  if (!decision) return;
  if (decision->voted_out[self_]) return ousted(Departure::voted_out);
  if (decision->vanished[self_]) return ousted(Departure::vanished);
  const bool beyond = decision->quit[self_] && ledger_.state().tick > decision->last_tick;
  if (!beyond && view.held >= decision->last_tick) carry_out(*decision, now);
}

// A peer is made active only if it has a way to the others, and none retires if it is the others' only way.
PeerSet Resident::wanted_active(PeerSet responsive, Time now) const {
  // Until the game has seen this epoch begin, its wish may be older than the one that began it.
  if (!wanted_ || playback_.ran_in() != epoch()) return active();
  const PeerSet wished = those_of(*wanted_ & ledger_.present(), [&](PeerId peer) {
    return active()[peer] || (responsive[peer] && ledger_.member(peer)->since <= playback_.ran());
  });
  if (wished == active()) return wished;
  const PeerSet wanted = wished & (active() | contacts_.connected(self_, wished | active(), now));
  if (wanted.none()) return active();
  return contacts_.connected(*Each(wanted), wanted, now) == wanted ? wanted : wanted | active();
}

void Resident::carry_out(const wire::Proposal& decision, Time now) {
  take_turns_through(decision.last_tick, now);
  chronicle_.write(ledger_.state().tick, decision);
  chronicle_.settle_through(ledger_.state().tick);
  record(decision, now);
}

void Resident::dismiss_silent_followers(Time now) {
  // After an outage of its own, it must first hear the others again.
  if (!term_->agreement.has_quorum() || playback_.stalled(now) > recent) return;
  for (const PeerId peer : Each(contacts_.silent_for(follower_timeout(), now) & ~active())) {
    Contact& contact = contacts_[peer];
    if (!std::exchange(contact.dismissed, true)) post_.submit(wire::Dismiss{contact.exchange_key, Departure::vanished});
  }
}

void Resident::kick(PeerId follower) {
  const Member* member = ledger_.member(follower);
  if (term_ && member != nullptr) post_.submit(wire::Dismiss{member->credentials.exchange_key, Departure::kicked});
}

void Resident::vote_out(PeerId peer) {
  if (term_ && peer < max_peers) term_->agreement.vote_out(peer);
}

bool Resident::lacks_quorum(Time now) const {
  return term_ && term_->agreement.stranded() && (contacts_.silent_for(ledger_.drop_after(), now) & active()).any();
}

Duration Resident::follower_timeout() const { return std::max(ledger_.drop_after(), min_follower_timeout); }

Duration Resident::transit(Time now) const {
  return contacts_.transit(active(), std::min(interval_, mesh_.resend_interval()), now);
}

}  // namespace muster::net
