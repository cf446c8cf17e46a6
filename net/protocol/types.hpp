#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <bitset>
#include <chrono>
#include <cstdint>
#include <span>
#include <tuple>
#include <vector>

namespace muster::net {

using u8 = std::uint8_t;
using u16 = std::uint16_t;
using u32 = std::uint32_t;
using u64 = std::uint64_t;
using Bytes = std::vector<u8>;

using Duration = std::chrono::microseconds;
/// On a clock that the caller keeps, with any origin.
using Time = std::chrono::local_time<Duration>;
inline constexpr Time never = Time::max();

/// Counts the steps of a room's stream, from 1. It runs on through lobbies and pauses, so it is not a game's tick.
using Tick = u32;
/// Counts the agreements that have changed a room's active peers.
using Epoch = u32;
/// A place in the roster. When a peer has left, a later one may get its place.
using PeerId = u8;
/// Random, and the same for all of a room's peers.
using RoomId = u64;
/// Who a peer is, from one session to the next.
using PublicKey = std::array<u8, 32>;
using Secret = std::array<u8, 32>;

/// 16 players, 16 observers and a server.
inline constexpr std::size_t max_peers = 33;
inline constexpr std::size_t max_packet_bytes = 1200;
inline constexpr std::size_t max_name_bytes = 40;
inline constexpr std::size_t max_message_bytes = std::size_t{32} << 20U;
inline constexpr std::size_t max_state_bytes = std::size_t{128} << 20U;
/// How far a peer's turns may be ahead of the last step that it has run.
inline constexpr Tick max_lead = 64;

using PeerSet = std::bitset<max_peers>;

/// As many of its bytes as fit, the lowest first.
constexpr void store_number(u64 number, std::span<u8> bytes) {
  for (u8& byte : bytes) {
    byte = static_cast<u8>(number);
    number >>= 8U;
  }
}

constexpr u64 load_number(std::span<const u8> bytes) {
  u64 number = 0;
  for (std::size_t at = bytes.size(); at-- > 0;) number = number << 8U | bytes[at];
  return number;
}

/// Lets a loop run over the peers of a set, the lowest first.
class Each {
 public:
  explicit Each(PeerSet peers) : bits_(peers.to_ullong()) {}

  Each begin() const { return *this; }
  static std::default_sentinel_t end() { return {}; }
  PeerId operator*() const { return static_cast<PeerId>(std::countr_zero(bits_)); }
  void operator++() { bits_ &= bits_ - 1; }
  bool operator==(std::default_sentinel_t /*end*/) const { return bits_ == 0; }

 private:
  u64 bits_;
};

/// Those of `peers` that pass `test`.
PeerSet those_of(PeerSet peers, const auto& test) {
  for (const PeerId peer : Each(peers)) peers[peer] = test(peer);
  return peers;
}

struct Address {
  /// IPv6, or IPv4 mapped into it.
  std::array<u8, 16> ip{};
  u16 port = 0;
  /// The interface of a link-local address. It means nothing to another computer, and is never sent.
  u32 scope = 0;

  static constexpr Address ipv4(u8 a, u8 b, u8 c, u8 d, u16 port) {
    return {{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, a, b, c, d}, port};
  }

  constexpr bool is_loopback() const {
    constexpr std::array<u8, 16> ipv6_loopback{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1};
    return ip == ipv6_loopback || ip == ipv4(127, ip[13], ip[14], ip[15], 0).ip;
  }
  friend constexpr auto operator<=>(const Address&, const Address&) = default;
  static auto fields(auto& m) { return std::tie(m.ip, m.port); }
};

struct Packet {
  /// Where it goes to, or where it came from.
  Address remote;
  Bytes bytes;
};

}  // namespace muster::net
