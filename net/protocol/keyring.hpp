#pragma once

#include "net/protocol/packing.hpp"
#include "net/protocol/session.hpp"
#include "net/protocol/wire.hpp"

namespace muster::net {

/// Begins all that is signed or hashed, so that one kind can never pass for another.
enum class Purpose : u8 { credentials, letter, vote, link, proof, cookie, exchange, ticket, room, salt };

template <class... Parts>
Bytes text_for(Purpose purpose, const Parts&... parts) {
  Bytes text = pack(purpose);
  (pack_into(parts, text), ...);
  return text;
}

bool is_genuine(const wire::Credentials& credentials, const Cryptography& cryptography);
bool is_genuine(const wire::Letter& letter, const wire::Credentials& author, const Cryptography& cryptography);
bool is_genuine(const wire::SignedVote& vote, RoomId room, const PublicKey& voter, const Cryptography& cryptography);

/// A peer's secrets for one stay in a room.
class Keyring {
 public:
  /// Each `stay` of a session gets another exchange key.
  Keyring(const Identity& identity, u32 stay);

  const Cryptography& cryptography() const { return *cryptography_; }
  const wire::Credentials& credentials() const { return credentials_; }

  wire::Letter sign_letter(PeerId self, u64 offset, std::span<const u8> bytes) const;
  wire::SignedVote sign_vote(RoomId room, const wire::Vote& vote) const;
  std::optional<Secret> shared_secret(const PublicKey& theirs) const {
    return cryptography_->shared_secret(exchange_secret_, theirs);
  }

  /// Nobody else can foresee it.
  Secret derive(Purpose purpose, const auto&... parts) const {
    return cryptography_->hash(text_for(purpose, stay_, parts...), entropy_);
  }
  u64 derive_number(Purpose purpose, const auto&... parts) const { return load_number(derive(purpose, parts...)); }

 private:
  const Cryptography* cryptography_;
  Secret entropy_;
  u32 stay_;
  SigningKeys signing_;
  Secret exchange_secret_;
  wire::Credentials credentials_;
};

}  // namespace muster::net
