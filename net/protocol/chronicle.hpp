#pragma once

#include <deque>

#include "net/protocol/byte_log.hpp"
#include "net/protocol/wire.hpp"

namespace muster::net {

/// The room's history as a log of records. Active peers each write it for themselves; followers fetch it from anyone.
/// Only the part that no agreement can take back is given out.
class Chronicle {
 public:
  explicit Chronicle(u64 offset) : log_(offset), read_(offset), settled_(offset) {}

  /// For an active peer.
  void write(Tick tick, const wire::Record& record);
  void settle_through(Tick tick);

  void receive(const wire::Slice& slice);
  /// The next one that another peer gave.
  std::optional<wire::Record> read();
  /// Whether it has been given all the rest of an epoch.
  bool holds_decision();
  /// It was given what cannot be read.
  bool broken() const { return broken_; }

  /// Frees all but about the last `kept_bytes` of the settled part.
  void trim(std::size_t kept_bytes) { log_.forget_before(settled_ - std::min<u64>(settled_, kept_bytes)); }

  const ByteLog& log() const { return log_; }
  /// The end of what has been written or read.
  u64 position() const { return read_; }
  u64 settled() const { return settled_; }

 private:
  struct Mark {
    Tick tick = 0;
    u64 end = 0;
  };

  /// Moves `offset` past it.
  std::optional<wire::Record> record_at(u64& offset);

  ByteLog log_;
  u64 read_;
  u64 settled_;
  /// How far it has looked ahead for a decision, and the end of the last that it found.
  u64 searched_ = 0;
  u64 decision_end_ = 0;
  std::deque<Mark> unsettled_;
  bool broken_ = false;
};

}  // namespace muster::net
