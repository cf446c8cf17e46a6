#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "net/protocol/types.hpp"

namespace muster::net {

using Signature = std::array<u8, 64>;
using Salt = std::array<u8, 16>;

struct SigningKeys {
  PublicKey key{};
  std::array<u8, 64> secret{};
};

/// The primitives that the protocol is built of.
class Cryptography {
 public:
  static constexpr std::size_t tag_bytes = 16;

  virtual ~Cryptography() = default;

  virtual SigningKeys signing_keys(const Secret& seed) const = 0;
  virtual Signature sign(std::span<const u8> text, const SigningKeys& keys) const = 0;
  virtual bool verify(std::span<const u8> text, const Signature& signature, const PublicKey& key) const = 0;

  virtual PublicKey exchange_key(const Secret& secret) const = 0;
  /// The same from either side. Absent if `theirs` is no proper key.
  virtual std::optional<Secret> shared_secret(const Secret& own, const PublicKey& theirs) const = 0;

  virtual Secret hash(std::span<const u8> text, const Secret& key) const = 0;
  /// Slow on purpose.
  virtual Secret stretch(std::string_view password, const Salt& salt) const = 0;

  /// In place, with the tag in the last `tag_bytes`. A key must never get the same `nonce` twice.
  virtual void encrypt(std::span<u8> text, u64 nonce, const Secret& key) const = 0;
  virtual std::optional<Bytes> decrypt(std::span<const u8> text, u64 nonce, const Secret& key) const = 0;
};

}  // namespace muster::net
