#pragma once

#include "net/protocol/channels.hpp"
#include "net/protocol/contacts.hpp"
#include "net/protocol/post.hpp"

namespace muster::net {

/// Lets applicants in: checks them, puts their admission in the stream, and gives them a snapshot. Its memory and its
/// costly work are bounded, whatever arrives.
class Door {
 public:
  struct Room {
    const Keyring& keyring;
    const Ledger& ledger;
    Channels& channels;
    Contacts& contacts;
    Post& post;
  };

  /// `salt` is present if the room has a password.
  Door(Room room, std::string version, std::optional<Salt> salt)
      : room_(room), version_(std::move(version)), salt_(salt) {}

  void receive(const wire::Open& message, std::size_t packet_bytes, const Address& from, Time now);
  /// `own_vote` is null if this peer is a follower. `settled` is the end of the chronicle's settled part.
  void receive(const PublicKey& exchange_key, const wire::Request& request, const Address& from,
               const wire::Vote* own_vote, u64 settled, Time now);
  /// It has been heard from inside.
  void forget(const PublicKey& applicant) { applicants_.erase(applicant); }
  bool knows(const PublicKey& applicant) const { return applicants_.contains(applicant); }

  /// Returns whether it has begun a snapshot of the room as it is, at that point of the chronicle. The game's state
  /// there must follow.
  bool advance(u64 chronicle_offset, Time now);
  void complete_snapshot(std::span<const u8> state);

 private:
  struct Offer {
    ByteLog bytes;
    u64 chronicle_offset = 0;
  };

  struct Applicant {
    wire::Credentials credentials;
    u64 challenge = 0;
    Time arrived_at;
    Time heard_at;
    std::optional<Time> admission_sent_at;
    bool admitted = false;
    std::shared_ptr<const Offer> offer;
    Feed feed;
    u64 acknowledged = 0;
    Time progressed_at;
  };

  u64 cookie(const Address& address, wire::Ticket ticket, Time now) const;
  bool may_check_another(Time now);
  void consider(const wire::Application& application, const Address& from, Time now);
  wire::Welcome welcome(const Applicant& applicant) const;
  void seek_admission(Applicant& applicant, const wire::Admit& admission, const wire::Vote* own_vote,
                      wire::Welcome& answer, Time now) const;
  void send_snapshot(Applicant& applicant, u64 offset, const Address& to, Time now) const;

  Room room_;
  std::string version_;
  std::optional<Salt> salt_;
  /// By exchange key.
  std::map<PublicKey, Applicant> applicants_;
  u64 last_challenge_ = 0;
  /// Checks are rationed: this moves on with each, and may not get far ahead of the clock.
  Time checks_paid_until_;
  /// There is one at a time, for all who were admitted before it.
  std::weak_ptr<Offer> offer_;
  /// Holds it while it waits for the game's state.
  std::shared_ptr<Offer> incomplete_;
};

}  // namespace muster::net
