#include "net/protocol/keyring.hpp"

namespace muster::net {
namespace {

// With the exchange key in it, a letter is good for one stay only.
Bytes letter_text(const wire::Letter& letter, const wire::Credentials& author) {
  return text_for(Purpose::letter, author.exchange_key, letter.offset, letter.bytes);
}

}  // namespace

bool is_genuine(const wire::Credentials& credentials, const Cryptography& cryptography) {
  return cryptography.verify(text_for(Purpose::credentials, credentials.exchange_key), credentials.signature,
                             credentials.key);
}

bool is_genuine(const wire::Letter& letter, const wire::Credentials& author, const Cryptography& cryptography) {
  return cryptography.verify(letter_text(letter, author), letter.signature, author.key);
}

bool is_genuine(const wire::SignedVote& vote, RoomId room, const PublicKey& voter, const Cryptography& cryptography) {
  return cryptography.verify(text_for(Purpose::vote, room, vote.vote), vote.signature, voter);
}

Keyring::Keyring(const Identity& identity, u32 stay)
    : cryptography_(identity.cryptography),
      entropy_(identity.entropy),
      stay_(stay),
      signing_(cryptography_->signing_keys(identity.key)),
      exchange_secret_(derive(Purpose::exchange)),
      credentials_{signing_.key, cryptography_->exchange_key(exchange_secret_)} {
  credentials_.signature = cryptography_->sign(text_for(Purpose::credentials, credentials_.exchange_key), signing_);
}

wire::Letter Keyring::sign_letter(PeerId self, u64 offset, std::span<const u8> bytes) const {
  wire::Letter letter{self, offset, {bytes.begin(), bytes.end()}};
  letter.signature = cryptography_->sign(letter_text(letter, credentials_), signing_);
  return letter;
}

wire::SignedVote Keyring::sign_vote(RoomId room, const wire::Vote& vote) const {
  return {vote, cryptography_->sign(text_for(Purpose::vote, room, vote), signing_)};
}

}  // namespace muster::net
