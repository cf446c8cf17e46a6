#pragma once

#include <functional>
#include <map>

#include "net/protocol/keyring.hpp"

namespace muster::net {

/// Encrypts what a peer sends, and lets in only what is authentic and new. Two peers that know each other's exchange
/// key and the room's password have a channel, with no handshake.
class Channels {
 public:
  struct Opened {
    /// The sender's exchange key.
    PublicKey from;
    wire::Sealed message;
  };

  explicit Channels(const Keyring& keyring) : keyring_(&keyring) {}

  /// Closes all channels if it differs from the last. Without a password it is zeros.
  void set_password_key(const Secret& key);
  /// Returns a number that only its two ends can know, or nothing if `theirs` is no proper key.
  std::optional<u64> add(const PublicKey& theirs);
  void keep_only(const std::function<bool(const PublicKey&)>& needed);

  /// Does nothing without a channel or an address.
  void send(const PublicKey& to, const Address& address, const wire::Sealed& message);
  void send_openly(const Address& address, const wire::Open& message) { packets_.push_back({address, pack(message)}); }
  std::vector<Packet> take_packets() { return std::exchange(packets_, {}); }

  static bool is_sealed(std::span<const u8> packet);
  std::optional<Opened> open(std::span<const u8> packet);

 private:
  struct Channel {
    Secret sending{};
    Secret receiving{};
    u64 proof = 0;
    u64 highest = 0;
    /// Bit n stands for the counter n below the highest.
    std::bitset<1024> seen;
  };

  const Keyring* keyring_;
  Secret password_key_{};
  std::map<PublicKey, Channel> channels_;
  /// One for all channels, so that one which is closed and opened again repeats no nonce.
  u64 counter_ = 0;
  std::vector<Packet> packets_;
};

}  // namespace muster::net
