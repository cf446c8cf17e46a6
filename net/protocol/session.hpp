#pragma once

#include <memory>
#include <utility>

#include "net/protocol/host_lobby.hpp"
#include "net/protocol/lockstep.hpp"

namespace muster::net {

/// One peer's part in a lockstep match of opaque messages, from the lobby to the end. It has no sockets and no clock.
///
/// Whoever drives it passes packets to `receive`, and calls `advance` after any other change and at `deadline`. After
/// `advance`, it sends what `take_packets` gives.
///
/// The game takes the events. It answers `Started` and each `Step` with `report_checksum`, and gets no further step
/// until it has. It may `submit` from `Started` on. The last event is always `Closed`.
class Session {
 public:
  /// A `tick_interval` of zero runs as fast as the slowest peer can.
  static Session host(const Identity& identity, Offer offer, Duration tick_interval);
  /// `host` holds one or more addresses that the host may have.
  static Session join(const Identity& identity, std::vector<Address> host, Duration tick_interval, Time now);

  /// Takes any bytes from anywhere, and drops what is not for this session.
  void receive(const Packet& packet, Time now);
  void advance(Time now);
  Time deadline() const;
  std::vector<Packet> take_packets() { return std::exchange(out_.packets, {}); }

  bool has_event() const { return !out_.events.empty(); }
  std::optional<Event> take_event();

  /// Puts at most `max_turn_bytes` in this peer's next turn that has room.
  void submit(Bytes message) { lockstep_->submit(std::move(message)); }
  void report_checksum(u64 checksum) { lockstep_->report_checksum(checksum); }
  /// Leaves a started match after the last tick reported, once the checksums up to it have been compared.
  void finish() { lockstep_->finish(); }
  /// Leaves at any time, without waiting for that.
  void quit();

  Report report(Time now) const { return lockstep_ ? lockstep_->report(now) : lobby_->report(); }

 private:
  Session(std::unique_ptr<Lobby> lobby, Duration tick_interval);

  void follow_lobby(Time now);
  void close_lobby();

  std::unique_ptr<Lobby> lobby_;
  std::unique_ptr<Lockstep> lockstep_;
  Duration tick_interval_;
  Outbox out_;
  bool lobby_closed_ = false;
};

}  // namespace muster::net
