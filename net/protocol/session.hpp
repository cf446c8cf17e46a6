#pragma once

#include <memory>
#include <span>

#include "net/protocol/events.hpp"
#include "net/protocol/schedule.hpp"

namespace muster::net {

class Cryptography;
/// By libsodium.
const Cryptography& real_cryptography();
/// Cheap, and protects nothing: for a room that has no socket, and for soak tests.
const Cryptography& stand_in_cryptography();
/// From the system's generator.
Secret random_secret();
/// The key that a peer with this `Identity::key` has in the stream.
PublicKey public_key(const Secret& key, const Cryptography& cryptography = real_cryptography());

/// A rule of the agreement to break, so that a soak test can show that it notices.
enum class Flaw : u8 { none, lowest_turn, no_quorum, no_freeze, forget_accepted };

struct Identity {
  std::string name;
  /// Only peers with the same one play together.
  std::string version;
  /// Kept from one session to the next, by a peer that wants to be known again.
  Secret key{};
  /// Random, and new for every session.
  Secret entropy{};
  std::string password;
  /// What `take_memory` last gave a session with this key, if anything. With it, a peer that crashed finds its room
  /// again, needs no password, and may vote on its own removal.
  Bytes memory;
  const Cryptography* cryptography = &real_cryptography();
  Flaw flaw = Flaw::none;
};

/// What a session's memory says of the room that it was in.
struct Recollection {
  RoomId room = 0;
  /// Where the other peers were.
  std::vector<Address> addresses;
};
std::optional<Recollection> recollect(std::span<const u8> memory);

/// One peer's part in a room: a stream of steps that carry opaque messages, the same for all its peers. It has no
/// sockets and no clock.
///
/// Peers enter as followers, through any peer and at any time. A follower gets the stream a little late and may send
/// messages, but nobody waits for it. Active peers run in lockstep and vote on who has gone.
///
/// Whoever drives it passes packets to `receive`, and calls `advance` after any other change and at `deadline`. After
/// `advance`, it stores what `take_memory` gives, and only then sends what `take_packets` gives.
///
/// The game takes the events. It gets no further one until it has answered a `Step` with `finish_step`, or
/// `StateWanted` with `provide_state`. Calls that make no sense at the moment do nothing.
class Session {
 public:
  /// Opens a room with this peer as its only one, which is active. A peer silent for `drop_after` is removed.
  static Session found(Identity identity, Duration drop_after, Time now);
  /// Tries all `addresses` for ten seconds, and after half a second those in the identity's memory too.
  static Session join(Identity identity, std::vector<Address> addresses, Time now);
  Session(Session&&) noexcept;
  Session& operator=(Session&&) noexcept;
  ~Session();

  /// Takes any bytes from anywhere, and drops what is not for this session.
  void receive(const Packet& packet, Time now);
  void advance(Time now);
  Time deadline() const;
  std::vector<Packet> take_packets();
  /// Present when it has changed. Empty bytes mean that there is nothing to come back to.
  std::optional<Bytes> take_memory();

  bool has_event() const;
  std::optional<Event> take_event();
  /// Without a checksum this peer abstains from the step's verdict.
  void finish_step(std::optional<u64> checksum);
  void provide_state(Bytes state);

  /// Each message comes back once and in order, unless this peer leaves or is `Entered` again first. One that is
  /// submitted before `finish_step` by the only active peer, and fits a turn (64 KB), is in the very next step.
  /// Throws `std::length_error` past `max_message_bytes`.
  void submit(Bytes message);
  /// The time from one step to the next, at first a thirtieth of a second; zero is as fast as possible. The slowest
  /// active peer sets the pace.
  void set_interval(Duration interval);
  /// Which peers should be active; at first, those that are. Every peer must work out the same set from the stream,
  /// and pass it before `finish_step`. The changes come some steps later. A set without any peer of the room is
  /// ignored, and a peer stays active while others have no way to each other but through it.
  void set_active(PeerSet peers);
  /// For an active peer: removes a follower for good.
  void kick(PeerId follower);
  /// For an active peer: votes to remove another now. Votes last until the active peers next change.
  void vote_out(PeerId peer);
  /// For an active peer that `lacks_quorum`: goes on as the only peer of a new room. The next step has all others
  /// `left`, and they may join it like any room.
  void secede();
  /// For a follower whose game has gone wrong: leaves and gets back in, so that `Entered` comes again.
  void reload();
  /// More addresses to try while it is not in.
  void knock_at(std::span<const Address> addresses);
  /// `Closed` follows within about two seconds, and no step before it.
  void quit();

  Report report(Time now) const;
  /// Absent unless this peer is active, and not the only one.
  std::optional<Schedule> schedule() const;

 private:
  class Parts;
  explicit Session(std::unique_ptr<Parts> parts);

  std::unique_ptr<Parts> parts_;
};

}  // namespace muster::net
