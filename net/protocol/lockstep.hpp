#pragma once

#include "net/protocol/mesh.hpp"
#include "net/protocol/pacer.hpp"
#include "net/protocol/sync_check.hpp"

namespace muster::net {

/// A running match, as one peer sees it: turns the peers' logs into one stream of steps and control events.
/// `Session` documents the calls.
class Lockstep {
 public:
  Lockstep(const Admission& admission, Duration tick_interval, Time now);

  void receive(const wire::Update& update, const Address& from, Time now);
  void advance(Time now, Outbox& out);
  Time deadline() const;

  void submit(Bytes message);
  void report_checksum(u64 checksum);
  void finish();
  void quit();

  Report report(Time now) const;

 private:
  enum class Phase : u8 {
    loading,    ///< until all agree on tick 0
    playing,    ///< sealing turns and running ticks
    checking,   ///< until the last tick has its verdict
    lingering,  ///< until the others have their verdicts too
    quitting,   ///< only until they have this peer's log
    closed,
  };

  TurnLog& own() { return mesh_.log(mesh_.self()); }
  const TurnLog& own() const { return mesh_.log(mesh_.self()); }
  bool may_seal() const;
  bool may_step() const;
  /// Those without whom this peer cannot go on now.
  PeerSet awaited(Time now) const;

  void check_sync(Time now, Outbox& out);
  void seal_turn(Time now);
  void watch_awaited(Time now, Outbox& out);
  void step(Time now, Outbox& out);
  void depart(PeerId peer, Departed::Cause cause, Outbox& out);
  void linger(Time now, Outbox& out);

  std::vector<std::string> names_;
  Duration tick_interval_;
  /// Packets go out with every turn, and this long after the last if there is none.
  Duration resend_interval_;
  Duration drop_after_;
  Mesh mesh_;
  Pacer pacer_;
  SyncCheck sync_;

  Phase phase_ = Phase::loading;
  PeerSet members_;
  Epoch epoch_ = 0;
  /// The last that was handed out.
  Tick tick_ = 0;
  std::deque<Bytes> unsealed_;
  Time send_due_;
  std::optional<Time> waiting_since_;
  std::optional<Time> lingering_since_;
};

}  // namespace muster::net
