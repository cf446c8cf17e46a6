#pragma once

#include <deque>
#include <optional>
#include <string>
#include <variant>

#include "net/protocol/types.hpp"

namespace muster::net {

/// The lobby is full. Build tick 0 and report its checksum.
struct Started {
  PeerId self = 0;
  /// By peer, as plain text. A name may be empty.
  std::vector<std::string> names;
  /// As the host gave it.
  Bytes setup;
};

struct Message {
  PeerId author = 0;
  Bytes bytes;

  friend bool operator==(const Message&, const Message&) = default;
};

/// Run this tick and report its checksum.
struct Step {
  Tick tick = 0;
  Epoch epoch = 0;
  /// By author, then in the order submitted.
  std::vector<Message> messages;
  /// How long it was held up by late turns.
  Duration stalled{};
};

/// A change of membership, which opens a new epoch.
struct Departed {
  /// A peer that quits marks the place itself, so all see it at the same point of the stream and can go on. The other
  /// causes are one peer's opinion, and end the match for it.
  enum class Cause : u8 {
    quit,
    vanished,  ///< nobody has heard it for the timeout
    stuck,     ///< it answers, but has stopped running ticks
    broken,    ///< it sent what no correct peer would
  };

  PeerId peer = 0;
  Cause cause = Cause::quit;
  /// The first without its turn.
  Tick tick = 0;
};

/// Every peer gets the same one, and no step follows it.
struct Mismatch {
  /// The first whose checksums differ.
  Tick tick = 0;
  /// Those outside the largest group that agrees; all, if no group is the largest.
  PeerSet odd;
};

enum class JoinFailure : u8 { other_version, full, begun, closed, no_answer, host_vanished };

struct JoinFailed {
  JoinFailure cause = JoinFailure::no_answer;
  /// For `other_version`, as plain text.
  std::string host_version;
};

/// The last event: the others have all they need from this peer.
struct Closed {};

using Event = std::variant<Started, Step, Departed, Mismatch, JoinFailed, Closed>;

/// Where the parts of the protocol leave their results.
struct Outbox {
  std::vector<Packet> packets;
  std::deque<Event> events;
};

struct PeerReport {
  PeerId id = 0;
  std::string name;
  bool local = false;
  /// There is no working link to it, so its turns must come through others.
  bool relayed = false;
  std::optional<Duration> round_trip;
  /// Turns of it that have arrived and not run.
  Tick buffered_turns = 0;
  /// How long the match has been waiting for it.
  Duration awaited{};
};

/// For display only.
struct Report {
  /// 0 until the lobby has answered.
  std::size_t capacity = 0;
  std::vector<PeerReport> peers;
  /// This peer's turns that are sealed and have not run.
  Tick input_delay = 0;
};

}  // namespace muster::net
