#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <chrono>
#include <cstdint>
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

/// Tick 0 is the initial state, and every peer's turn n takes tick n - 1 to tick n.
using Tick = u32;
/// Counts the changes of membership that the stream has had.
using Epoch = u32;
/// A place in the roster. The peer that opened the lobby has 0, which gives it no special part in the match.
using PeerId = u8;
/// Random, and the same for all of a room's peers.
using RoomId = u64;

inline constexpr std::size_t max_peers = 16;
inline constexpr std::size_t max_packet_bytes = 1200;
inline constexpr std::size_t max_name_bytes = 40;
inline constexpr std::size_t max_setup_bytes = std::size_t{16} << 20U;
/// What does not fit a turn waits for the next.
inline constexpr std::size_t max_turn_bytes = std::size_t{64} << 10U;
inline constexpr std::size_t max_turn_messages = 256;
/// How far a peer's turns may be ahead of the last tick that it has run.
inline constexpr Tick max_lead = 64;

using PeerSet = std::bitset<max_peers>;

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
