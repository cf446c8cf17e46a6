#include "net/protocol/resident.hpp"

namespace muster::net {
namespace {

using std::chrono::milliseconds;
using std::chrono::seconds;

constexpr std::size_t max_leavers = 2 * max_peers;
/// For followers that have fallen behind, or are loading a snapshot.
constexpr std::size_t kept_chronicle_bytes = std::size_t{8} << 20U;
/// A follower whose game is further behind stops fetching steps.
constexpr std::size_t max_backlog = std::size_t{1} << 17U;
constexpr Duration longest_farewell = seconds(2);
/// A leaver does not wait for one that has been silent this long.
constexpr Duration farewell_patience = milliseconds(500);
/// Nothing answers the last packet, so it is sent often enough to get through.
constexpr int farewell_copies = 3;
/// How much longer than the timeout the game may take over one step. It may be loading a large map.
constexpr Duration hang_grace = seconds(60);
constexpr Duration notable_work = milliseconds(400);

}  // namespace

Resident::Resident(Applicant::Means means, Admission admission, Duration interval, Time born, Time now)
    : means_(means),
      self_(admission.self),
      ledger_(std::move(admission.snapshot.room), means.keyring.cryptography()),
      chronicle_(admission.snapshot.chronicle_offset),
      contacts_(self_, born),
      post_(self_, means.keyring, ledger_),
      door_({means.keyring, ledger_, means.channels, contacts_, post_}, means.identity.version, admission.salt),
      mesh_(self_, means.channels, contacts_, chronicle_),
      sponsor_(admission.door, now),
      playback_(ledger_.state().tick),
      pacer_(interval),
      interval_(interval),
      tidy_due_(now) {
  update_contacts(now);
  for (const PeerId peer : Each(contacts_.all())) {
    const Address& door = admission.door_address;
    contacts_[peer].address = peer == admission.door ? door : as_seen_through(admission.snapshot.addresses[peer], door);
  }
  mesh_.set_tick_interval(interval_);
  begin_term(now);
}

void Resident::receive(const wire::Open& message, std::size_t packet_bytes, const Address& from, Time now) {
  if (!leaving_ && inside() && active().any()) door_.receive(message, packet_bytes, from, now);
}

void Resident::receive(Channels::Opened opened, const Address& from, Time now) {
  if (end_) return;
  if (const auto* request = std::get_if<wire::Request>(&opened.message)) {
    if (leaving_ || !inside()) return;
    if (request->vote) receive_vote(*request->vote, now);
    door_.receive(opened.from, *request, from, term_ ? &term_->agreement.own() : nullptr, chronicle_.settled(), now);
  } else if (const std::optional<PeerId> peer = contacts_.find(opened.from)) {
    hear(*peer, opened, from, now);
  } else if (std::holds_alternative<wire::Update>(opened.message)) {
    const auto leaver = std::ranges::find(leavers_, opened.from, &Ledger::Leaver::exchange_key);
    if (leaver != leavers_.end()) means_.channels.send(opened.from, from, wire::Ousted{epoch(), leaver->cause});
  }
}

void Resident::hear(PeerId peer, Channels::Opened& opened, const Address& from, Time now) {
  if (auto* update = std::get_if<wire::Update>(&opened.message)) {
    contacts_.hear(peer, from, *update, now);
    door_.forget(opened.from);
    const bool has_turns = term_ && active()[peer];
    const Tick known = has_turns ? term_->round.log(peer).last_turn() : 0;
    receive_slices(update->logs, now);
    const std::optional<Duration> round_trip = contacts_[peer].link.round_trip();
    if (has_turns && term_->round.log(peer).last_turn() > known && round_trip) {
      pacer_.observe(peer, term_->round.log(peer).last_turn(), now - *round_trip / 2);
    }
  } else if (const auto* slices = std::get_if<wire::Slices>(&opened.message)) {
    receive_slices(*slices, now);
  } else if (auto* letter = std::get_if<wire::Letter>(&opened.message)) {
    if (letter->author < max_peers && !active()[letter->author]) post_.carry(std::move(*letter));
  } else if (const auto* votes = std::get_if<wire::Votes>(&opened.message)) {
    for (const wire::SignedVote& vote : votes->votes) receive_vote(vote, now);
  } else if (const auto* ousting = std::get_if<wire::Ousted>(&opened.message)) {
    if (removed_) return contacts_.remove(peer);
    // A peer of an earlier epoch may be in a history that came to nothing, and only an agreement removes an active one.
    if (ousting->epoch >= epoch() + (term_ ? 1 : 0)) ousted(ousting->cause);
  }
}

void Resident::receive_slices(const wire::Slices& slices, Time now) {
  for (const wire::Slice& slice : slices.slices) {
    if (slice.log == wire::chronicle) {
      if (inside() && (!term_ || slices.epoch > epoch())) chronicle_.receive(slice);
    } else if (term_ && slices.epoch == epoch() && slice.log < max_peers && active()[slice.log] && slice.log != self_) {
      TurnLog& log = term_->round.log(slice.log);
      // No peer can run a tick without our turn, so a correct one never gets further ahead than this.
      if (log.last_turn() > term_->round.log(self_).last_turn() + max_lead) continue;
      const Tick known = log.last_turn();
      log.receive(slice.offset, slice.bytes);
      if (log.last_turn() > known) contacts_[slice.log].alive_at = now;
    }
  }
}

void Resident::advance(Time now) {
  if (end_) return;
  pacer_.set_interval(interval_, now);
  mesh_.set_tick_interval(interval_);
  follow_chronicle(now);
  if (term_ && !end_) serve_term(now);
  if (end_) return;
  if (inside()) seek_sponsor(now);
  if (leaving_) {
    linger(now);
  } else {
    if (door_.advance(chronicle_.position(), now)) playback_.push(StateWanted{});
    play(now);
  }
  if (now >= tidy_due_) tidy(now);
  send(now);
}

// The timeouts need no place here: they are long, and packets are due often.
Time Resident::deadline() const {
  return std::min({mesh_.deadline(), tidy_due_, may_seal() ? pacer_.seal_due() : never,
                   leaving_ ? never : playback_.deadline(step_due())});
}

void Resident::follow_chronicle(Time now) {
  // An active peer reads the end of an epoch that others have decided only once it has all of it. Its round would be
  // of no use after a part, and those others may never send the rest.
  while (inside() && !end_ && (!term_ || chronicle_.holds_decision())) {
    std::optional<wire::Record> next = chronicle_.read();
    if (!next) break;
    std::visit([&](auto& kind) { record(kind, now); }, *next);
  }
  if (chronicle_.broken()) ousted(Departure::vanished);
}

void Resident::record(wire::Deeds& deeds, Time now) {
  playback_.push(ledger_.apply(deeds));
  if (!ledger_.state().changes.empty()) update_contacts(now);
}

void Resident::record(const wire::Proposal& decision, Time now) {
  ledger_.apply(decision);
  update_contacts(now);
  post_.begin_epoch();
  begin_term(now);
  mesh_.hurry(contacts_.all());
}

void Resident::update_contacts(Time now) {
  const std::vector<Ledger::Leaver> leavers = ledger_.take_leavers();
  for (const Ledger::Leaver& leaver : leavers) {
    if (leaver.exchange_key != means_.keyring.credentials().exchange_key) continue;
    removed_ = true;
    if (!leaving_) ousted(leaver.cause);
  }
  for (const Ledger::Leaver& leaver : leavers) {
    const std::optional<PeerId> peer = contacts_.find(leaver.exchange_key);
    // Peers that quit together help each other to the end.
    if (!peer || (removed_ && leaver.cause == Departure::quit)) continue;
    means_.channels.send(leaver.exchange_key, contacts_[*peer].address, wire::Ousted{epoch(), leaver.cause});
    contacts_.remove(*peer);
    post_.forget(*peer);
    leavers_.push_front(leaver);
    leavers_.resize(std::min(leavers_.size(), max_leavers));
  }
  if (removed_) return;
  for (const PeerId peer : Each((ledger_.present() & ~contacts_.all()).reset(self_))) {
    const Member& member = *ledger_.member(peer);
    const bool second_hand = member.door != self_ && contacts_.all()[member.door];
    const Address address =
        second_hand ? as_seen_through(member.address, contacts_[member.door].address) : member.address;
    contacts_.add(member, address, now);
    tidy_due_ = now;
    means_.channels.add(member.credentials.exchange_key);
  }
}

void Resident::ousted(Departure cause) {
  if (leaving_) {
    end_ = leaving_->end;
  } else if (cause == Departure::kicked || cause == Departure::voted_out) {
    end_ = Closed{cause == Departure::kicked ? Closed::Cause::kicked : Closed::Cause::voted_out};
  } else {
    end_ = Lost{};
  }
  if (cause != Departure::vanished && std::holds_alternative<Closed>(*end_)) means_.memory = {};
}

void Resident::seek_sponsor(Time now) {
  PeerSet candidates = contacts_.all();
  if (term_) candidates = those_of(candidates, [&](PeerId peer) { return contacts_[peer].epoch > epoch(); });
  if (playback_.backlog() > max_backlog) candidates.reset();
  sponsor_.choose(contacts_, candidates, active(), chronicle_.log().size(), now);
  if (term_ || active().none()) return;

  const bool forsaken = (active() & ~contacts_.silent_for(follower_timeout(), now)).none();
  if (forsaken || sponsor_.starved(now) > 2 * follower_timeout()) return ousted(Departure::vanished);
  if (!sponsor_.peer()) return;
  const Contact& sponsor = contacts_[*sponsor_.peer()];
  const Duration patience = sponsor.link.round_trip().value_or(Duration{}) + 2 * mesh_.resend_interval();
  for (wire::Letter& letter : post_.for_sponsor(patience, now)) {
    means_.channels.send(sponsor.exchange_key, sponsor.address, std::move(letter));
  }
}

void Resident::play(Time now) {
  if (const Step* step = playback_.advance(step_due(), now); step != nullptr && term_) {
    pacer_.stepped(step->tick, transit(now), step->stalled > Duration{}, now);
  }
  playback_.forget_checksums_through(ledger_.state().judged);

  // Unpaced peers are always waiting a little for someone.
  const Duration tolerated = interval_ == Duration{} ? notable_work / 2 : Duration{};
  const bool waiting = term_ && playback_.stalled(now) > tolerated;
  lag_watch_.advance(waiting ? term_->round.lacking(playback_.ran() + 1).reset(self_) : PeerSet{}, now);

  if (term_ && active().count() > 1 && playback_.working(now) > ledger_.drop_after() + hang_grace) {
    leave(Closed{Closed::Cause::hung});
  } else if (active().none() && playback_.ran() == ledger_.state().tick) {
    leave(Closed{Closed::Cause::room_ended});
  }
}

// A follower keeps a step or two in hand, and hurries when it has more.
Time Resident::step_due() const {
  if (term_) return pacer_.step_due(playback_.ran() + 1);
  const std::size_t backlog = playback_.backlog();
  return playback_.stepped_at() + (backlog > 8 ? Duration{} : backlog > 2 ? interval_ * 4 / 5 : interval_);
}

bool Resident::overloaded(Time now) const {
  return playback_.working(now) > notable_work ||
         (interval_ > Duration{} && playback_.usual_work() > interval_ * 9 / 8);
}

void Resident::provide_state(std::span<const u8> state) {
  if (playback_.finish_state()) door_.complete_snapshot(state);
}

void Resident::reload() {
  if (!term_) leave(Lost{});
}

void Resident::leave(End end) {
  if (leaving_ && std::holds_alternative<Closed>(leaving_->end)) return;
  leaving_ = {std::move(end)};
  if (!term_) post_.submit(wire::Dismiss{means_.keyring.credentials().exchange_key});
}

// Once it is out, it stays until the others know: the last vote or the last steps may exist nowhere else.
void Resident::linger(Time now) {
  if (!leaving_->since) leaving_->since = now;
  const bool gone = removed_ || active().none();
  const PeerSet unserved = those_of(contacts_.all(), [&](PeerId peer) {
    return !gone || contacts_[peer].standing.chronicle_end < chronicle_.settled();
  });
  if ((unserved & ~contacts_.silent_for(farewell_patience, now)).any() && now - *leaving_->since < longest_farewell)
    return;
  for (int copy = 0; copy < farewell_copies; ++copy) {
    mesh_.hurry(contacts_.all());
    send(now);
  }
  // An active peer that does not know of the departure may yet need this one to come back and vote.
  ousted(term_ || (unserved & active()).any() ? Departure::vanished : Departure::quit);
}

void Resident::tidy(Time now) {
  tidy_due_ = now + milliseconds(500);
  chronicle_.trim(contacts_.all().any() ? kept_chronicle_bytes : 0);
  means_.channels.keep_only([&](const PublicKey& key) {
    return contacts_.find(key) || door_.knows(key) ||
           std::ranges::contains(leavers_, key, &Ledger::Leaver::exchange_key);
  });
  if (end_ || contacts_.all().none()) return;
  means_.memory.addresses.clear();
  for (const PeerId peer : Each(contacts_.all())) means_.memory.addresses.push_back(contacts_[peer].address);
}

void Resident::send(Time now) {
  mesh_.send(
      {epoch(), active(), term_.get(), inside() ? sponsor_.peer() : std::nullopt, lag_watch_.blames(), overloaded(now)},
      now);
}

Report Resident::report(Time now) const {
  Report report{.stage = Report::Stage::inside,
                .room = ledger_.state().id,
                .input_delay = term_ ? term_->round.log(self_).last_turn() - playback_.ran() : 0,
                .stalled = playback_.stalled(now),
                .lacks_quorum = lacks_quorum(now),
                .quorum = active().count() / 2 + 1,
                .drop_after = ledger_.drop_after()};
  const PeerSet direct = contacts_.reached(Link::idle_patience, now);
  for (const PeerId peer : Each(ledger_.present() & PeerSet(contacts_.all()).set(self_))) {
    PeerReport& line = report.peers.emplace_back(PeerReport{.id = peer,
                                                            .name = ledger_.member(peer)->name,
                                                            .local = peer == self_,
                                                            .active = active()[peer],
                                                            .relayed = peer != self_ && !direct[peer],
                                                            .silence = contacts_.silence(peer, now),
                                                            .sending = ledger_.sending(peer)});
    if (!line.local) line.round_trip = contacts_[peer].link.round_trip();
    if (!line.active) continue;
    line.lag =
        line.local && overloaded(now) ? Lag::processor : lag_watch_.lag_of(peer, self_, active(), contacts_, now);
    if (!term_) continue;
    line.buffered_turns = term_->round.log(peer).last_turn() - playback_.ran();
    line.votes_against = term_->agreement.votes_against(peer);
  }
  return report;
}

}  // namespace muster::net
