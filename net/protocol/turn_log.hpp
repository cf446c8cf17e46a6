#pragma once

#include <deque>

#include "net/protocol/byte_log.hpp"
#include "net/protocol/wire.hpp"

namespace muster::net {

/// The turns of one active peer in one epoch.
class TurnLog {
 public:
  /// The epoch follows tick `last_before`, and ticks up to `last_judged` have their verdicts.
  TurnLog(Tick last_before, Tick last_judged) : last_turn_(last_before), last_reported_(last_judged) {}

  /// For the author.
  void append(const wire::Turn& turn);
  /// For everyone else.
  void receive(u64 offset, std::span<const u8> slice);
  /// The oldest that has not been taken.
  wire::Turn take_turn();
  /// Lets it free the bytes of the turns up to `tick`.
  void forget_through(Tick tick);

  const ByteLog& bytes() const { return bytes_; }
  Tick last_turn() const { return last_turn_; }
  /// The last tick whose checksum is in it.
  Tick last_reported() const { return last_reported_; }
  /// It holds what no correct peer would write, and takes no more.
  bool broken() const { return broken_; }

 private:
  bool may_follow(const wire::Turn& turn) const;

  ByteLog bytes_;
  u64 read_ = 0;
  Tick last_turn_;
  Tick last_reported_;
  std::deque<wire::Turn> untaken_;
  /// Where the latest turns end.
  std::deque<u64> ends_;
  bool broken_ = false;
};

}  // namespace muster::net
