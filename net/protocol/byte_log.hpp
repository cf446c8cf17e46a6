#pragma once

#include <map>

#include "net/protocol/types.hpp"

namespace muster::net {

/// A string of bytes that only grows, of which several peers keep a copy. So one offset acknowledges it, a packet may
/// carry any slice of it, and anyone may pass it on.
class ByteLog {
 public:
  /// How far past a gap slices are sent and kept.
  static constexpr std::size_t window_bytes = std::size_t{64} << 10U;

  ByteLog() = default;
  explicit ByteLog(u64 first_offset) : first_offset_(first_offset) {}

  void append(std::span<const u8> bytes) { receive(size(), bytes); }
  /// Slices may overlap, repeat and come in any order.
  void receive(u64 offset, std::span<const u8> slice);
  /// Lets it free what lies before `offset`, when that is worth moving the rest.
  void forget_before(u64 offset);

  /// The bytes held without a gap, forgotten ones included.
  u64 size() const { return first_offset_ + bytes_.size(); }
  /// Empty if `from` is forgotten or yet to come.
  std::span<const u8> bytes(u64 from, u64 to = ~u64{0}) const;

 private:
  void extend(u64 offset, std::span<const u8> slice);

  Bytes bytes_;
  u64 first_offset_ = 0;
  /// Slices beyond a gap, by offset.
  std::map<u64, Bytes> early_;
};

/// Chooses what of a log to send to one peer. A short rest goes with every packet until it is acknowledged, so that a
/// loss costs no round trip. A long one goes once, and again from the gap if no acknowledgement comes.
class Feed {
 public:
  struct Range {
    u64 from = 0;
    u64 to = 0;
  };

  Feed() = default;
  /// A rest of up to `short_bytes` counts as short.
  explicit Feed(std::size_t short_bytes) : short_bytes_(short_bytes) {}

  /// An acknowledgement takes at most `patience`.
  Range next(u64 acknowledged, u64 end, Duration patience, Time now);

 private:
  std::size_t short_bytes_ = 0;
  u64 sent_ = 0;
  /// What should have been acknowledged by `check_at_`.
  u64 expected_ = 0;
  Time check_at_;
};

}  // namespace muster::net
