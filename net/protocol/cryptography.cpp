#include "net/protocol/cryptography.hpp"

#include <sodium.h>

#include <new>
#include <stdexcept>

#include "net/protocol/session.hpp"

namespace muster::net {
namespace {

/// Ed25519, X25519, BLAKE2b, Argon2id and ChaCha20-Poly1305.
class Sodium final : public Cryptography {
 public:
  Sodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
  }

  SigningKeys signing_keys(const Secret& seed) const override {
    SigningKeys keys;
    crypto_sign_seed_keypair(keys.key.data(), keys.secret.data(), seed.data());
    return keys;
  }
  Signature sign(std::span<const u8> text, const SigningKeys& keys) const override {
    Signature signature;
    crypto_sign_detached(signature.data(), nullptr, text.data(), text.size(), keys.secret.data());
    return signature;
  }
  bool verify(std::span<const u8> text, const Signature& signature, const PublicKey& key) const override {
    return crypto_sign_verify_detached(signature.data(), text.data(), text.size(), key.data()) == 0;
  }

  PublicKey exchange_key(const Secret& secret) const override {
    PublicKey key;
    crypto_scalarmult_base(key.data(), secret.data());
    return key;
  }
  std::optional<Secret> shared_secret(const Secret& own, const PublicKey& theirs) const override {
    Secret shared;
    return crypto_scalarmult(shared.data(), own.data(), theirs.data()) == 0 ? std::optional(shared) : std::nullopt;
  }

  Secret hash(std::span<const u8> text, const Secret& key) const override {
    Secret digest;
    crypto_generichash(digest.data(), digest.size(), text.data(), text.size(), key.data(), key.size());
    return digest;
  }
  Secret stretch(std::string_view password, const Salt& salt) const override {
    Secret key;
    if (crypto_pwhash(key.data(), key.size(), std::to_address(password.begin()), password.size(), salt.data(),
                      crypto_pwhash_OPSLIMIT_INTERACTIVE, crypto_pwhash_MEMLIMIT_INTERACTIVE,
                      crypto_pwhash_ALG_ARGON2ID13) != 0) {
      throw std::bad_alloc();
    }
    return key;
  }

  void encrypt(std::span<u8> text, u64 nonce, const Secret& key) const override {
    crypto_aead_chacha20poly1305_ietf_encrypt(text.data(), nullptr, text.data(), text.size() - tag_bytes, nullptr, 0,
                                              nullptr, nonce_bytes(nonce).data(), key.data());
  }
  std::optional<Bytes> decrypt(std::span<const u8> text, u64 nonce, const Secret& key) const override {
    Bytes plain(text.size() - tag_bytes);
    if (crypto_aead_chacha20poly1305_ietf_decrypt(plain.data(), nullptr, nullptr, text.data(), text.size(), nullptr, 0,
                                                  nonce_bytes(nonce).data(), key.data()) != 0) {
      return std::nullopt;
    }
    return plain;
  }

 private:
  static std::array<u8, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> nonce_bytes(u64 nonce) {
    std::array<u8, crypto_aead_chacha20poly1305_ietf_NPUBBYTES> bytes{};
    store_number(nonce, std::span(bytes).first(sizeof nonce));
    return bytes;
  }
};

}  // namespace

const Cryptography& real_cryptography() {
  static const Sodium sodium;
  return sodium;
}

Secret random_secret() {
  real_cryptography();
  Secret secret;
  randombytes_buf(secret.data(), secret.size());
  return secret;
}

PublicKey public_key(const Secret& key, const Cryptography& cryptography) { return cryptography.signing_keys(key).key; }

}  // namespace muster::net
