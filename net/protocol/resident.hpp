#pragma once

#include "net/protocol/applicant.hpp"
#include "net/protocol/door.hpp"
#include "net/protocol/lag_watch.hpp"
#include "net/protocol/mesh.hpp"
#include "net/protocol/pacer.hpp"
#include "net/protocol/playback.hpp"
#include "net/protocol/sponsor.hpp"

namespace muster::net {

/// A peer that is in a room. It writes or follows the chronicle, and joins the parts that do the rest. `Session`
/// documents the calls.
class Resident {
 public:
  /// It has lost its place or its way, and should apply again.
  struct Lost {};
  using End = std::variant<Lost, Closed>;

  /// `born` is when its stay began.
  Resident(Applicant::Means means, Admission admission, Duration interval, Time born, Time now);
  Resident(const Resident&) = delete;

  void receive(const wire::Open& message, std::size_t packet_bytes, const Address& from, Time now);
  void receive(Channels::Opened opened, const Address& from, Time now);
  void advance(Time now);
  Time deadline() const;
  const std::optional<End>& end() const { return end_; }

  bool has_event() const { return !leaving_ && playback_.has_event(); }
  std::optional<Event> take_event() { return leaving_ ? std::nullopt : playback_.take_event(); }
  void finish_step(std::optional<u64> checksum) { playback_.finish_step(checksum); }
  void provide_state(std::span<const u8> state);

  void submit(std::span<const u8> message) { post_.submit_message(message); }
  void set_interval(Duration interval) { interval_ = interval; }
  void set_active(PeerSet peers) { wanted_ = peers; }
  void kick(PeerId follower);
  void vote_out(PeerId peer);
  void secede() { seceding_ = true; }
  void reload();
  void leave(End end);

  Report report(Time now) const;
  std::optional<Schedule> schedule() const { return term_ ? pacer_.schedule() : std::nullopt; }

 private:
  struct Leaving {
    End end;
    std::optional<Time> since;
  };

  bool inside() const { return !removed_; }
  Epoch epoch() const { return ledger_.state().epoch; }
  PeerSet active() const { return ledger_.state().active; }

  // resident.cpp
  void hear(PeerId peer, Channels::Opened& opened, const Address& from, Time now);
  void receive_slices(const wire::Slices& slices, Time now);
  void follow_chronicle(Time now);
  void record(wire::Deeds& deeds, Time now);
  void record(const wire::Proposal& decision, Time now);
  void update_contacts(Time now);
  void ousted(Departure cause);
  void seek_sponsor(Time now);
  void play(Time now);
  void linger(Time now);
  void tidy(Time now);
  void send(Time now);
  Time step_due() const;
  bool overloaded(Time now) const;

  // resident_active.cpp
  void begin_term(Time now);
  void serve_term(Time now);
  bool may_seal() const;
  void seal_turn(Time now);
  void take_turns_through(Tick tick, Time now);
  void receive_vote(const wire::SignedVote& vote, Time now);
  void agree(Time now);
  PeerSet wanted_active(PeerSet responsive, Time now) const;
  void carry_out(const wire::Proposal& decision, Time now);
  void dismiss_silent_followers(Time now);
  bool lacks_quorum(Time now) const;
  Duration follower_timeout() const;
  Duration transit(Time now) const;

  Applicant::Means means_;
  PeerId self_;
  Ledger ledger_;
  Chronicle chronicle_;
  Contacts contacts_;
  Post post_;
  Door door_;
  Mesh mesh_;
  Sponsor sponsor_;
  Playback playback_;
  Pacer pacer_;
  LagWatch lag_watch_;
  /// Present while this peer is active.
  std::unique_ptr<Term> term_;

  Duration interval_;
  std::optional<PeerSet> wanted_;
  /// The latest to have left, so that one that is still there can be told.
  std::deque<Ledger::Leaver> leavers_;
  Time tidy_due_;
  bool seceding_ = false;
  /// The chronicle has its departure.
  bool removed_ = false;
  std::optional<Leaving> leaving_;
  std::optional<End> end_;
};

}  // namespace muster::net
