#pragma once

#include <deque>
#include <map>

#include "net/protocol/wire.hpp"

namespace muster::net {

/// All that one peer has said in a match: its turns, its checksums, and at last that it leaves.
///
/// It is a string of bytes that only grows, and every peer keeps a copy. So one offset acknowledges it, a packet may
/// carry any slice of it, and anyone may pass it on.
class TurnLog {
 public:
  /// For the author.
  void append(wire::Entry entry);
  /// For everyone else. Slices may overlap, repeat and come in any order.
  void receive(u64 offset, std::span<const u8> slice);
  /// Takes no more.
  void close(Departed::Cause cause) { end_ = cause; }
  /// Frees the turns and checksums before `tick`, as far as it has them.
  void forget_before(Tick tick);

  /// The bytes held without a gap, forgotten ones included.
  u64 size() const { return first_offset_ + bytes_.size(); }
  /// Empty if `offset` is forgotten or yet to come.
  std::span<const u8> bytes_from(u64 offset) const;

  Tick last_turn() const { return first_turn_ + static_cast<Tick>(turns_.size()) - 1; }
  const wire::Turn& turn(Tick tick) const { return turns_[tick - first_turn_].turn; }
  /// It has the checksums of the ticks before this one.
  Tick checksum_count() const { return first_checksum_ + static_cast<Tick>(checksums_.size()); }
  u32 checksum(Tick tick) const { return checksums_[tick - first_checksum_]; }
  /// Why it takes no more, if so.
  std::optional<Departed::Cause> end() const { return end_; }

 private:
  struct HeldTurn {
    wire::Turn turn;
    u64 end_offset = 0;
  };

  void extend(u64 offset, std::span<const u8> slice);
  void read_entries();
  bool may_follow(const wire::Entry& entry) const;
  void add(wire::Entry entry);

  Bytes bytes_;
  u64 first_offset_ = 0;
  /// How much of `bytes_` has been read as entries.
  std::size_t read_ = 0;
  /// Slices beyond a gap, by offset.
  std::map<u64, Bytes> early_;
  std::deque<HeldTurn> turns_;
  Tick first_turn_ = 1;
  std::deque<u32> checksums_;
  Tick first_checksum_ = 0;
  std::optional<Departed::Cause> end_;
};

}  // namespace muster::net
