#pragma once

#include <utility>

#include "net/protocol/wire.hpp"

namespace muster::net {

struct Member {
  PeerId id = 0;
  wire::Credentials credentials;
  std::string name;
  /// Who let it in, and where that peer saw it.
  PeerId door = 0;
  Address address;
  /// The step that tells of its joining.
  Tick since = 0;
  /// How much of its letters is in the stream, and the end of that which is not yet a whole item.
  u64 received = 0;
  Bytes unread;

  static auto fields(auto& m) {
    return std::tie(m.id, m.credentials, m.name, m.door, m.address, m.since, m.received, m.unread);
  }
};

/// What all peers of a room have the same, at one point of its chronicle.
struct RoomState {
  RoomId id = 0;
  u32 drop_after_ms = 0;
  Tick tick = 0;
  Epoch epoch = 0;
  /// The last tick that has a verdict.
  Tick judged = 0;
  std::array<std::optional<Member>, max_peers> members;
  PeerSet active;
  /// Places are given in turn, so that one is not soon used again.
  PeerId last_place = 0;
  std::vector<PublicKey> kicked;
  /// For the next step.
  std::vector<Change> changes;

  static auto fields(auto& m) {
    return std::tie(m.id, m.drop_after_ms, m.tick, m.epoch, m.judged, m.members, m.active, m.last_place, m.kicked,
                    m.changes);
  }
};

/// What a newcomer is given. The game's state follows it.
struct Snapshot {
  RoomState room;
  u64 chronicle_offset = 0;
  /// By peer, as the giver sees them.
  std::array<Address, max_peers> addresses;

  static auto fields(auto& m) { return std::tie(m.room, m.chronicle_offset, m.addresses); }
};

/// Keeps the room's state, and turns the records of its chronicle into steps.
class Ledger {
 public:
  /// A room of one.
  static RoomState found(RoomId id, Duration drop_after, const wire::Credentials& founder, std::string_view name);
  /// Whether a stranger's snapshot can be used.
  static bool is_sound(const Snapshot& snapshot);

  Ledger(RoomState state, const Cryptography& cryptography);

  const RoomState& state() const { return state_; }
  PeerSet present() const { return present_; }
  Duration drop_after() const { return std::chrono::milliseconds(state_.drop_after_ms); }
  const Member* member(PeerId peer) const {
    return peer < max_peers && present_[peer] ? &*state_.members[peer] : nullptr;
  }
  const Member* find(const PublicKey& key, PublicKey wire::Credentials::* kind) const;
  /// Whether it is its author's, and has something that is not yet in the stream.
  bool is_news(const wire::Letter& letter) const;
  std::optional<Progress> sending(PeerId peer) const;

  /// Erases the letters that it ignores.
  Step apply(wire::Deeds& deeds);
  void apply(const wire::Proposal& decision);
  void rename_room(RoomId id) { state_.id = id; }

  struct Leaver {
    PublicKey exchange_key{};
    Departure cause = Departure::quit;
  };
  /// Since the last call.
  std::vector<Leaver> take_leavers() { return std::exchange(leavers_, {}); }

 private:
  void read_items(PeerId author, Step& step);
  void admit(PeerId door, const wire::Admit& admission);
  void dismiss(PeerId author, const wire::Dismiss& dismissal);
  void remove(PeerId peer, Departure cause);
  void note(Change::Kind kind, PeerId peer, Departure cause = Departure::quit);

  RoomState state_;
  const Cryptography* cryptography_;
  PeerSet present_;
  std::vector<Leaver> leavers_;
};

}  // namespace muster::net
