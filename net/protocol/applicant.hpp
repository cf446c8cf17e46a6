#pragma once

#include "net/protocol/byte_log.hpp"
#include "net/protocol/channels.hpp"
#include "net/protocol/ledger.hpp"
#include "net/protocol/memory.hpp"

namespace muster::net {

/// What a peer needs to begin its stay.
struct Admission {
  Snapshot snapshot;
  PeerId self = 0;
  std::optional<Salt> salt;
  /// Who let it in, and where that peer is. Absent for the founder.
  std::optional<PeerId> door;
  Address door_address;
  Bytes state;
};

/// A peer that is getting into a room. It takes the first peer that answers, and another if that one stops helping.
class Applicant {
 public:
  struct Means {
    const Identity& identity;
    const Keyring& keyring;
    Channels& channels;
    Memory& memory;
  };

  /// It gives up if nobody answers for `patience`.
  Applicant(Means means, Duration patience, Time now);

  void knock_at(std::span<const Address> addresses);
  void receive(const wire::Open& message, const Address& from, Time now);
  void receive(const Channels::Opened& opened, Time now);
  void advance(Time now);
  Time deadline() const { return send_due_; }

  std::optional<Admission> take_admission() { return std::exchange(admission_, std::nullopt); }
  const std::optional<Closed>& failure() const { return failure_; }
  Report report() const;

 private:
  struct Attempt {
    Address address;
    wire::Invitation invitation;
    u64 proof = 0;
    Time heard_at;
    Time progressed_at;
    /// 0 until the first welcome.
    u64 challenge = 0;
    std::optional<wire::SignedVote> vote;
    ByteLog snapshot;
    u64 size = 0;
  };

  void accept(const wire::Invitation& invitation, const Address& from, Time now);
  Secret password_key_for(const wire::Invitation& invitation);
  void take(const wire::Welcome& welcome, Time now);
  void take(const wire::SnapshotPart& part, Time now);
  void answer_summons(const wire::Vote& summons, Time now);
  void finish(Time now);
  void try_another(Time now);
  void send(Time now);

  Means means_;
  Duration patience_;
  Time born_;
  /// Knocks at given addresses have the first, and will do with any room; the second is for `room_` only.
  wire::Ticket ticket_;
  wire::Ticket return_ticket_;
  RoomId room_;
  std::vector<Address> given_;
  std::vector<Address> learned_;
  std::optional<Attempt> attempt_;
  /// The last peer that did not help waits its turn until then.
  PublicKey shunned_{};
  Time shunned_until_;
  Duration attempt_patience_;
  std::optional<std::pair<Salt, Secret>> stretched_;
  Secret password_key_{};
  Time answered_at_;
  Time loaded_at_;
  Time send_due_;
  std::optional<Admission> admission_;
  std::optional<Closed> failure_;
};

}  // namespace muster::net
