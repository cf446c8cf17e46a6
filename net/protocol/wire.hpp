#pragma once

// A packet is one MessagePack array: the index of its kind in `Datagram`, then its fields in the order given here.
// An entry of a turn log is written the same way. `Knock` and `Refusal` must keep their index and fields in every
// version, so that any two versions can tell each other that they differ.

#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <variant>

#include "net/protocol/events.hpp"

namespace muster::net::wire {

/// Raised by every change to the protocol.
inline constexpr u32 version = 1;

inline constexpr std::size_t chunk_bytes = 1024;
inline constexpr std::size_t max_chunks_asked = 32;

/// A guest's random number. Answers repeat it, which tells them from strays whatever address they come from.
using Ticket = u64;

/// Guest to host: asks for an `Invitation`.
struct Knock {
  Ticket ticket = 0;
  std::string version;
  /// Answers are not arriving, so send them through another guest too.
  bool unanswered = false;

  static auto fields(auto& m) { return std::tie(m.ticket, m.version, m.unanswered); }
};

struct Refusal {
  Ticket ticket = 0;
  JoinFailure cause = JoinFailure::full;
  std::string version;

  static auto fields(auto& m) { return std::tie(m.ticket, m.cause, m.version); }
};

/// The host keeps nothing for a knock, so strays and replays from an earlier lobby take no seat.
struct Invitation {
  Ticket ticket = 0;
  u64 lobby = 0;

  static auto fields(auto& m) { return std::tie(m.ticket, m.lobby); }
};

/// Guest to host, repeated until the match starts: takes or keeps a seat, and asks for the `Roster` and some `Chunk`s.
struct Hello {
  Ticket ticket = 0;
  u64 lobby = 0;
  std::string name;
  bool unanswered = false;
  bool has_setup = false;
  std::vector<u32> chunks;

  static auto fields(auto& m) { return std::tie(m.ticket, m.lobby, m.name, m.unanswered, m.has_setup, m.chunks); }
};

struct Goodbye {
  Ticket ticket = 0;

  static auto fields(auto& m) { return std::tie(m.ticket); }
};

struct Member {
  PeerId id = 0;
  std::string name;
  /// As the host sees it.
  Address address;

  static auto fields(auto& m) { return std::tie(m.id, m.name, m.address.ip, m.address.port); }
};

struct Roster {
  Ticket ticket = 0;
  PeerId you = 0;
  u8 capacity = 0;
  std::vector<Member> members;
  u32 setup_bytes = 0;
  u32 drop_after_ms = 0;
  /// 0 until the match starts. Only its members learn it.
  u64 match = 0;

  static auto fields(auto& m) {
    return std::tie(m.ticket, m.you, m.capacity, m.members, m.setup_bytes, m.drop_after_ms, m.match);
  }
};

/// A piece of the setup.
struct Chunk {
  Ticket ticket = 0;
  u32 index = 0;
  Bytes bytes;

  static auto fields(auto& m) { return std::tie(m.ticket, m.index, m.bytes); }
};

/// Between the host and a guest that passes packets on: one from, or for, the guest at `guest`.
struct Forward {
  u64 lobby = 0;
  Address guest;
  Bytes packet;

  static auto fields(auto& m) { return std::tie(m.lobby, m.guest.ip, m.guest.port, m.packet); }
};

/// Measures a link's round trip and loss.
struct Stamp {
  /// Counts from 1. The packets of one burst share it.
  u32 sequence = 0;
  /// The highest that has come the other way, and how long ago.
  u32 echo = 0;
  u32 echo_age_us = 0;

  static auto fields(auto& m) { return std::tie(m.sequence, m.echo, m.echo_age_us); }
};

/// Acknowledges an author's log up to `offset`, and asks for the rest.
struct Want {
  PeerId author = 0;
  u64 offset = 0;

  static auto fields(auto& m) { return std::tie(m.author, m.offset); }
};

struct Slice {
  PeerId author = 0;
  u64 offset = 0;
  Bytes bytes;

  static auto fields(auto& m) { return std::tie(m.author, m.offset, m.bytes); }
};

/// The one packet of a running match, which every peer sends to every other about once a tick.
struct Update {
  u64 match = 0;
  PeerId from = 0;
  PeerId to = 0;
  Stamp stamp;
  /// Bit p is set if the sender's link to peer p works both ways.
  u16 reaches = 0;
  /// The sender's match is over, and it needs nothing more.
  bool settled = false;
  std::vector<Want> wants;
  std::vector<Slice> slices;

  static auto fields(auto& m) {
    return std::tie(m.match, m.from, m.to, m.stamp, m.reaches, m.settled, m.wants, m.slices);
  }
};

using Datagram = std::variant<Knock, Refusal, Invitation, Hello, Goodbye, Roster, Chunk, Forward, Update>;

/// The author's next turn, from turn 1 on.
struct Turn {
  /// The author's when it sealed the turn.
  Epoch epoch = 0;
  std::vector<Bytes> messages;

  static auto fields(auto& m) { return std::tie(m.epoch, m.messages); }
};

/// Of the author's next tick, from tick 0 on. 32 bits miss one mismatch in four billion, and then only for a tick.
struct Checksum {
  u32 value = 0;

  static auto fields(auto& m) { return std::tie(m.value); }
};

/// The author has left, and its log ends here.
struct Leave {
  static auto fields(auto& /*m*/) { return std::tie(); }
};

using Entry = std::variant<Turn, Checksum, Leave>;

Bytes encode(const Datagram& datagram);
/// Takes foreign bytes, and gives nothing unless they are exactly one datagram.
std::optional<Datagram> decode(std::span<const u8> bytes);

void append_entry(const Entry& entry, Bytes& log);

enum class NoEntry : u8 { incomplete, malformed };
/// Reads the entry at `offset` of foreign bytes, and moves `offset` past it.
std::variant<Entry, NoEntry> read_entry(std::span<const u8> log, std::size_t& offset);

}  // namespace muster::net::wire
