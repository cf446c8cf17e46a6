#define XXH_INLINE_ALL
#include <xxhash.h>

#include "net/protocol/cryptography.hpp"
#include "net/protocol/session.hpp"

namespace muster::net {
namespace {

/// Anyone can forge its results, but a wrong key or a damaged packet is noticed as with the real thing.
class StandIn final : public Cryptography {
 public:
  SigningKeys signing_keys(const Secret& seed) const override { return {seed}; }
  Signature sign(std::span<const u8> text, const SigningKeys& keys) const override {
    Signature signature{};
    store_number(digest(text, keys.key), std::span(signature).first(sizeof(u64)));
    return signature;
  }
  bool verify(std::span<const u8> text, const Signature& signature, const PublicKey& key) const override {
    return signature == sign(text, {key});
  }

  PublicKey exchange_key(const Secret& secret) const override { return secret; }
  std::optional<Secret> shared_secret(const Secret& own, const PublicKey& theirs) const override {
    return hash(std::min(own, theirs), std::max(own, theirs));
  }

  Secret hash(std::span<const u8> text, const Secret& key) const override {
    Secret result;
    for (std::size_t at = 0; at < result.size(); at += sizeof(u64)) {
      store_number(digest(text, key, at), std::span(result).subspan(at, sizeof(u64)));
    }
    return result;
  }
  Secret stretch(std::string_view password, const Salt& salt) const override {
    return hash(Bytes(password.begin(), password.end()), hash(salt, {}));
  }

  void encrypt(std::span<u8> text, u64 nonce, const Secret& key) const override {
    store_number(digest(text.first(text.size() - tag_bytes), key, nonce), text.last(sizeof(u64)));
  }
  std::optional<Bytes> decrypt(std::span<const u8> text, u64 nonce, const Secret& key) const override {
    const std::span<const u8> plain = text.first(text.size() - tag_bytes);
    if (digest(plain, key, nonce) != load_number(text.last(sizeof(u64)))) return std::nullopt;
    return Bytes(plain.begin(), plain.end());
  }

 private:
  static u64 digest(std::span<const u8> text, const Secret& key, u64 seed = 0) {
    return XXH64(text.data(), text.size(), XXH64(key.data(), key.size(), seed));
  }
};

}  // namespace

const Cryptography& stand_in_cryptography() {
  static const StandIn stand_in;
  return stand_in;
}

}  // namespace muster::net
