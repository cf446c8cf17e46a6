#pragma once

// All that peers send each other, packed as packing.hpp says. docs/protocol.md tells how it is used.
//
// A packet is either an `Open`, or this, with an encrypted `Sealed` in it:
//
//   0xc1 | first 4 bytes of the sender's exchange key | 6-byte counter | ciphertext | 16-byte tag
//
// `Knock` and `Refusal` keep their index and fields in every version, so that any two can tell that they differ.

#include "net/protocol/cryptography.hpp"
#include "net/protocol/events.hpp"

namespace muster::net::wire {

/// Raised by every change to the protocol.
inline constexpr u32 version = 2;

inline constexpr std::size_t sealed_header_bytes = 11;
/// The most that a `Sealed` may take.
inline constexpr std::size_t max_sealed_bytes = max_packet_bytes - sealed_header_bytes - Cryptography::tag_bytes;
inline constexpr std::size_t max_version_bytes = 80;

// ---- Getting in ----

/// An applicant's random number. Answers repeat it, which tells them from strays.
using Ticket = u64;

struct Knock {
  /// Makes it larger than any answer, so that a forged sender gains nothing.
  static constexpr std::size_t padding_bytes = 100;

  Ticket ticket = 0;
  std::string version;
  Bytes padding = {};

  static auto fields(auto& m) { return std::tie(m.ticket, m.version, m.padding); }
};

/// Answers a knock of another version.
struct Refusal {
  Ticket ticket = 0;
  std::string version;

  static auto fields(auto& m) { return std::tie(m.ticket, m.version); }
};

/// Nothing is kept for a knock. The cookie shows later that the applicant gets packets at its address.
struct Invitation {
  Ticket ticket = 0;
  u64 cookie = 0;
  RoomId room = 0;
  PublicKey exchange_key{};
  /// Present if the room has a password.
  std::optional<Salt> salt;

  static auto fields(auto& m) { return std::tie(m.ticket, m.cookie, m.room, m.exchange_key, m.salt); }
};

/// A peer's lasting key vouches for the exchange key of one stay in a room.
struct Credentials {
  PublicKey key{};
  PublicKey exchange_key{};
  Signature signature{};

  static auto fields(auto& m) { return std::tie(m.key, m.exchange_key, m.signature); }
};

struct Application {
  Ticket ticket = 0;
  u64 cookie = 0;
  Credentials credentials;
  /// Of the link's key, and so of the password.
  u64 proof = 0;

  static auto fields(auto& m) { return std::tie(m.ticket, m.cookie, m.credentials, m.proof); }
};

struct WrongPassword {
  Ticket ticket = 0;

  static auto fields(auto& m) { return std::tie(m.ticket); }
};

using Open = std::variant<Knock, Refusal, Invitation, Application, WrongPassword>;

// ---- What peers say in the stream ----

/// Its bytes follow it.
struct Payload {
  u32 size = 0;

  static auto fields(auto& m) { return std::tie(m.size); }
};

struct Admit {
  Credentials credentials;
  std::string name;
  /// As the author sees it.
  Address address;

  static auto fields(auto& m) { return std::tie(m.credentials, m.name, m.address); }
};

/// Removes a follower, if the author is active or is that follower.
struct Dismiss {
  PublicKey exchange_key{};
  Departure cause = Departure::quit;

  static auto fields(auto& m) { return std::tie(m.exchange_key, m.cause); }
};

using Item = std::variant<Payload, Admit, Dismiss>;

/// A signed piece of the run of `Item`s that its author writes. Anyone may carry it.
struct Letter {
  PeerId author = 0;
  u64 offset = 0;
  Bytes bytes;
  Signature signature{};

  u64 end() const { return offset + bytes.size(); }
  static auto fields(auto& m) { return std::tie(m.author, m.offset, m.bytes, m.signature); }
};

/// An entry of an active peer's log, which begins anew with each epoch.
struct Turn {
  static constexpr std::size_t max_letters = 64;
  static constexpr std::size_t max_own_bytes = std::size_t{64} << 10U;
  static constexpr std::size_t max_carried_bytes = std::size_t{32} << 10U;

  /// Of the steps that it has run since its last turn, from the first without a verdict on. 0 abstains.
  std::vector<u32> checksums;
  std::vector<Letter> letters;

  static auto fields(auto& m) { return std::tie(m.checksums, m.letters); }
};

/// What all active peers' turns of one tick come to.
struct Deeds {
  std::vector<Letter> letters;
  std::vector<std::vector<Verdict::Group>> verdicts;

  static auto fields(auto& m) { return std::tie(m.letters, m.verdicts); }
};

/// Ends an epoch. An active peer that is in none of the sets retires.
struct Proposal {
  Tick last_tick = 0;
  PeerSet active;
  PeerSet quit;
  PeerSet vanished;
  PeerSet voted_out;

  static auto fields(auto& m) { return std::tie(m.last_tick, m.active, m.quit, m.vanished, m.voted_out); }
  friend bool operator==(const Proposal&, const Proposal&) = default;
};

/// An entry of the chronicle, which is the same bytes on every peer.
using Record = std::variant<Deeds, Proposal>;

// ---- Agreeing ----

/// A round times `max_peers`, plus the proposer. 0 is none.
using Ballot = u64;

struct Acceptance {
  Ballot ballot = 0;
  Proposal proposal;

  static auto fields(auto& m) { return std::tie(m.ballot, m.proposal); }
  friend bool operator==(const Acceptance&, const Acceptance&) = default;
};

enum class Intent : u8 {
  stay,
  quit,
  reborn,  ///< the voter has lost the match and kept only its word
};

/// Where one active peer stands in the agreement that ends an epoch. A later one replaces it.
struct Vote {
  Epoch epoch = 0;
  PeerId voter = 0;
  u32 sequence = 0;
  Ballot promised = 0;
  std::optional<Acceptance> accepted;
  /// Once it has promised: the last tick of which it has everyone's turn.
  Tick held = 0;
  Intent intent = Intent::stay;
  PeerSet against;

  static auto fields(auto& m) {
    return std::tie(m.epoch, m.voter, m.sequence, m.promised, m.accepted, m.held, m.intent, m.against);
  }
  friend bool operator==(const Vote&, const Vote&) = default;
};

struct SignedVote {
  Vote vote;
  Signature signature{};

  static auto fields(auto& m) { return std::tie(m.vote, m.signature); }
};

struct Votes {
  static constexpr std::size_t max_count = 6;

  std::vector<SignedVote> votes;

  static auto fields(auto& m) { return std::tie(m.votes); }
};

// ---- Between the peers of a room ----

/// Measures a link's round trip and loss.
struct Stamp {
  /// Counts from 1.
  u32 sequence = 0;
  /// The highest that has come the other way, and how long ago.
  u32 echo = 0;
  u32 echo_age_us = 0;

  static auto fields(auto& m) { return std::tie(m.sequence, m.echo, m.echo_age_us); }
};

/// A peer's sign of life, which others pass on.
struct Pulse {
  /// Rises with the peer's clock, but only while it has a link that works.
  u32 beat = 0;
  bool overloaded = false;

  static auto fields(auto& m) { return std::tie(m.beat, m.overloaded); }
};

struct RelayedPulse {
  PeerId peer = 0;
  /// The first byte of its exchange key, since another peer may have had its place.
  u8 mark = 0;
  Pulse pulse;

  static auto fields(auto& m) { return std::tie(m.peer, m.mark, m.pulse); }
};

/// An active peer's id stands for its log of the sender's epoch.
using LogId = u8;
inline constexpr LogId chronicle = max_peers;

/// Acknowledges a log up to `offset`, and asks for the rest.
struct Want {
  LogId log = 0;
  u64 offset = 0;

  static auto fields(auto& m) { return std::tie(m.log, m.offset); }
};

struct Slice {
  LogId log = 0;
  u64 offset = 0;
  Bytes bytes;

  static auto fields(auto& m) { return std::tie(m.log, m.offset, m.bytes); }
};

struct Slices {
  Epoch epoch = 0;
  std::vector<Slice> slices;

  static auto fields(auto& m) { return std::tie(m.epoch, m.slices); }
};

/// How the sender is doing.
struct Standing {
  Pulse pulse;
  /// How much of the chronicle it can give.
  u64 chronicle_end = 0;
  /// Peers to which its link works both ways.
  PeerSet reaches;
  /// Peers whose pulses it asks for.
  PeerSet misses;
  /// Peers that it has lately been waiting for.
  PeerSet blames;
  std::vector<Want> wants;
  /// By voter, the sequence of the vote that it has.
  std::vector<u32> votes;

  static auto fields(auto& m) {
    return std::tie(m.pulse, m.chronicle_end, m.reaches, m.misses, m.blames, m.wants, m.votes);
  }
};

/// Goes with every turn between active peers, and four times a second where nothing else is to be said.
struct Update {
  Stamp stamp;
  Standing standing;
  std::vector<RelayedPulse> pulses;
  Slices logs;

  static auto fields(auto& m) { return std::tie(m.stamp, m.standing, m.pulses, m.logs); }
};

/// Answers a peer that is no longer in the room.
struct Ousted {
  Epoch epoch = 0;
  Departure cause = Departure::vanished;

  static auto fields(auto& m) { return std::tie(m.epoch, m.cause); }
};

// ---- Between an applicant and the peer that lets it in ----

/// Answers each `Application` and `Request`.
struct Welcome {
  /// Rises with each attempt. Requests repeat it, which tells them from recordings.
  u64 challenge = 0;
  /// Other peers to try, should this one fail.
  std::vector<Address> addresses;
  std::optional<Closed::Cause> denial;
  /// The applicant's key is still an active peer's. It is asked to follow this vote, as that peer.
  std::optional<Vote> summons;
  /// Likewise, but the sender has no part in the agreement.
  bool ask_another = false;

  static auto fields(auto& m) { return std::tie(m.challenge, m.addresses, m.denial, m.summons, m.ask_another); }
};

struct Request {
  u64 challenge = 0;
  std::string name;
  u32 beat = 0;
  /// How much of the snapshot it has.
  u64 offset = 0;
  std::optional<SignedVote> vote;

  static auto fields(auto& m) { return std::tie(m.challenge, m.name, m.beat, m.offset, m.vote); }
};

struct SnapshotPart {
  static constexpr std::size_t max_bytes = max_sealed_bytes - 32;

  u64 challenge = 0;
  /// Of the whole.
  u64 size = 0;
  u64 offset = 0;
  Bytes bytes;

  static auto fields(auto& m) { return std::tie(m.challenge, m.size, m.offset, m.bytes); }
};

using Sealed = std::variant<Update, Slices, Letter, Votes, Ousted, Welcome, Request, SnapshotPart>;

}  // namespace muster::net::wire
