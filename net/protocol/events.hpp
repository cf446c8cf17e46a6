#pragma once

#include <optional>
#include <string>
#include <variant>

#include "net/protocol/types.hpp"

namespace muster::net {

/// This peer is in the room. It comes again if the peer was dropped, or fell too far behind, and has got back in; the
/// steps that it ran after its last `Verdict` may then have been no part of the room's history.
struct Entered {
  PeerId self = 0;
  /// The next step is the one after this.
  Tick tick = 0;
  /// As another peer gave it to `provide_state` at that tick. Empty for the founder.
  Bytes state;
};

/// Call `provide_state` with all that a newcomer needs to go on from the last step.
struct StateWanted {};

enum class Departure : u8 {
  quit,
  vanished,   ///< nobody heard it for the timeout, or it came back as a new process
  voted_out,  ///< by a majority of the active peers
  kicked,     ///< by one of them; its key may not return
};

struct Change {
  enum class Kind : u8 {
    joined,     ///< as a follower
    activated,  ///< it now has a turn in each step, is waited for, and votes
    retired,    ///< it is a follower again
    left,
  };

  Kind kind = Kind::joined;
  PeerId peer = 0;
  /// No two peers in a room have the same.
  PublicKey key{};
  /// Plain text, which may be empty.
  std::string name;
  /// For `left`.
  Departure cause = Departure::quit;

  static auto fields(auto& m) { return std::tie(m.kind, m.peer, m.key, m.name, m.cause); }
  friend bool operator==(const Change&, const Change&) = default;
};

struct Message {
  PeerId author = 0;
  Bytes bytes;

  friend bool operator==(const Message&, const Message&) = default;
};

/// As checksums are compared. 32 bits miss one mismatch in four billion, and then only for a tick.
constexpr u32 short_checksum(u64 checksum) { return std::max(static_cast<u32>(checksum ^ checksum >> 32U), u32{1}); }

/// What the active peers reported for an earlier step, which from now on can never be taken back.
struct Verdict {
  struct Group {
    u32 checksum = 0;
    PeerSet peers;

    static auto fields(auto& m) { return std::tie(m.checksum, m.peers); }
    friend bool operator==(const Group&, const Group&) = default;
  };

  Tick tick = 0;
  /// The largest first, then by lowest peer. More than one is a mismatch; none means that all abstained.
  std::vector<Group> groups;

  friend bool operator==(const Verdict&, const Verdict&) = default;
};

/// Apply the changes, then the messages, then run the tick and call `finish_step`. All but the last two fields are the
/// same on every peer, followers included.
struct Step {
  Tick tick = 0;
  Epoch epoch = 0;
  /// The founder's first step has its own `joined` and `activated`.
  std::vector<Change> changes;
  /// Their authors are in the room once the changes are applied. Each author's are in the order submitted.
  std::vector<Message> messages;
  /// For consecutive earlier steps. Every step gets exactly one, about two input delays later.
  std::vector<Verdict> verdicts;

  /// How long it was held up by late turns or an agreement.
  Duration stalled{};
  /// Steps that have arrived and wait behind it.
  u32 backlog = 0;
};

/// The last event.
struct Closed {
  enum class Cause : u8 {
    quit,
    // It never got in, or not back in:
    no_answer,
    other_version,
    wrong_password,
    full,
    key_in_use,  ///< a live peer of the room has the same key
    kicked,
    // It was in:
    voted_out,
    hung,        ///< it kept the others waiting for a minute longer than the timeout, without finishing a step
    room_ended,  ///< the last active peer left
  };

  Cause cause = Cause::quit;
  /// For `other_version`: theirs, as plain text.
  std::string version;
};

using Event = std::variant<Entered, StateWanted, Step, Closed>;

enum class Lag : u8 { none, link, processor };

/// Bytes of something large that is on its way.
struct Progress {
  u64 done = 0;
  u64 total = 0;
};

struct PeerReport {
  PeerId id = 0;
  std::string name;
  bool local = false;
  bool active = false;
  /// There is no working link to it, so what it sends must come through others.
  bool relayed = false;
  std::optional<Duration> round_trip;
  /// Turns of it that have arrived and not run.
  Tick buffered_turns = 0;
  /// Whether the room has lately been waiting for it, in this peer's view or another's.
  Lag lag = Lag::none;
  /// Since anyone had a sign of life from it.
  Duration silence{};
  /// The active peers that have voted it out.
  PeerSet votes_against;
  /// A message of it that takes several steps.
  std::optional<Progress> sending;
};

/// For display, and for decisions that are this peer's alone. It may be ahead of the steps handed out.
struct Report {
  enum class Stage : u8 { knocking, loading, inside, closed };

  Stage stage = Stage::knocking;
  /// 0 until a peer of the room has answered.
  RoomId room = 0;
  /// Of the state, while `loading`.
  Progress loading;
  std::vector<PeerReport> peers;
  /// This peer's turns that are sealed and have not run.
  Tick input_delay = 0;
  /// How long no step has come.
  Duration stalled{};
  /// The timeout has passed, and too few active peers answer to agree on who has gone.
  bool lacks_quorum = false;
  /// Active peers' votes that remove one of them.
  std::size_t quorum = 0;
  Duration drop_after{};
};

}  // namespace muster::net
