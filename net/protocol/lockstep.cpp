#include "net/protocol/lockstep.hpp"

#include <stdexcept>

namespace muster::net {
namespace {

constexpr Duration min_resend_interval = std::chrono::milliseconds(5);
constexpr Duration max_resend_interval = std::chrono::milliseconds(42);
/// How much longer than a silent peer one that answers is waited for. It may be loading a large map.
constexpr Duration stuck_grace = std::chrono::seconds(60);
/// Logs are kept this far behind the agreed tick, for a peer that has left but still waits for its last verdict.
constexpr Tick kept_ticks = 4 * max_lead;
/// Nothing answers the last packet, so it is sent often enough to get through.
constexpr int farewell_copies = 4;

}  // namespace

Lockstep::Lockstep(const Admission& admission, Duration tick_interval, Time now)
    : tick_interval_(tick_interval),
      resend_interval_(std::clamp(tick_interval * 5 / 4, min_resend_interval, max_resend_interval)),
      drop_after_(admission.drop_after),
      mesh_(admission, now),
      pacer_(tick_interval, admission.members.size(), now),
      send_due_(now) {
  for (const wire::Member& member : admission.members) {
    names_.push_back(member.name);
    members_.set(member.id);
  }
}

void Lockstep::receive(const wire::Update& update, const Address& from, Time now) {
  if (!mesh_.is_ours(update)) return;
  const TurnLog& log = mesh_.log(update.from);
  const Tick known = log.last_turn();
  mesh_.receive(update, from, now);
  const std::optional<Duration> round_trip = mesh_.link(update.from).round_trip();
  if (log.last_turn() > known && round_trip) pacer_.observe(update.from, log.last_turn(), now - *round_trip / 2);
}

void Lockstep::advance(Time now, Outbox& out) {
  if (phase_ == Phase::closed) return;
  check_sync(now, out);
  while (may_seal() && now >= pacer_.seal_due()) seal_turn(now);
  watch_awaited(now, out);
  if (may_step() && now >= pacer_.step_due(tick_ + 1) && awaited(now).none()) step(now, out);
  if (phase_ > Phase::checking) linger(now, out);
  if (now >= send_due_) {
    mesh_.send(now, out.packets);
    send_due_ = now + resend_interval_;
  }
}

// The timeouts need no place here: they are long, and packets are due often.
Time Lockstep::deadline() const {
  if (phase_ == Phase::closed) return never;
  return std::min({send_due_, may_seal() ? pacer_.seal_due() : never,
                   may_step() && !waiting_since_ ? pacer_.step_due(tick_ + 1) : never});
}

void Lockstep::submit(Bytes message) {
  if (message.size() > max_turn_bytes) throw std::length_error("a message is larger than a turn");
  if (!own().end()) unsealed_.push_back(std::move(message));
}

void Lockstep::report_checksum(u64 checksum) {
  if (!own().end()) own().append(wire::Checksum{static_cast<u32>(checksum ^ checksum >> 32U)});
}

void Lockstep::finish() {
  if (own().end()) return;
  own().append(wire::Leave{});
  phase_ = Phase::checking;
  waiting_since_.reset();
  send_due_ = Time::min();
}

void Lockstep::quit() {
  finish();
  if (phase_ != Phase::closed) phase_ = Phase::quitting;
}

Report Lockstep::report(Time now) const {
  Report report{.capacity = mesh_.size(), .input_delay = own().last_turn() - tick_};
  const PeerSet late = awaited(now);
  for (PeerId peer = 0; peer < mesh_.size(); ++peer) {
    if (!members_[peer]) continue;
    const bool local = peer == mesh_.self();
    report.peers.push_back({.id = peer,
                            .name = names_[peer],
                            .local = local,
                            .relayed = !local && !mesh_.link(peer).works(now),
                            .round_trip = mesh_.link(peer).round_trip(),
                            .buffered_turns = mesh_.log(peer).last_turn() - tick_,
                            .awaited = late[peer] ? now - waiting_since_.value_or(now) : Duration{}});
  }
  return report;
}

bool Lockstep::may_seal() const {
  return phase_ == Phase::playing && own().last_turn() + 1 < own().checksum_count() + pacer_.lead();
}

bool Lockstep::may_step() const {
  return phase_ == Phase::playing && own().checksum_count() > tick_ && own().last_turn() > tick_;
}

PeerSet Lockstep::awaited(Time now) const {
  if (phase_ == Phase::loading || phase_ == Phase::checking) return sync_.lacking(mesh_.logs()).reset(mesh_.self());
  PeerSet peers;
  if (!may_step() || (!waiting_since_ && now < pacer_.step_due(tick_ + 1))) return peers;
  for (PeerId peer = 0; peer < mesh_.size(); ++peer) {
    peers[peer] = mesh_.log(peer).last_turn() <= tick_ && !mesh_.log(peer).end();
  }
  return peers;
}

void Lockstep::check_sync(Time now, Outbox& out) {
  if (phase_ > Phase::checking) return;
  if (const std::optional<Mismatch> mismatch = sync_.compare(mesh_.logs(), own().checksum_count())) {
    out.events.emplace_back(*mismatch);
    finish();
    phase_ = Phase::lingering;
  } else if (phase_ == Phase::checking && sync_.agreed_ticks() == own().checksum_count()) {
    phase_ = Phase::lingering;
  } else if (phase_ == Phase::loading && sync_.agreed_ticks() > 0) {
    phase_ = Phase::playing;
    pacer_ = Pacer(tick_interval_, mesh_.size(), now);
    waiting_since_.reset();
  }
}

void Lockstep::seal_turn(Time now) {
  wire::Turn turn{.epoch = epoch_};
  for (std::size_t bytes = 0; !unsealed_.empty() && turn.messages.size() < max_turn_messages; unsealed_.pop_front()) {
    bytes += unsealed_.front().size();
    if (bytes > max_turn_bytes) break;
    turn.messages.push_back(std::move(unsealed_.front()));
  }
  own().append(std::move(turn));
  pacer_.sealed(now);
  send_due_ = now;
}

void Lockstep::watch_awaited(Time now, Outbox& out) {
  const PeerSet late = awaited(now);
  if (late.none()) return;
  if (!waiting_since_) waiting_since_ = now;
  const bool stuck = now - *waiting_since_ >= drop_after_ + stuck_grace;
  for (PeerId peer = 0; peer < mesh_.size(); ++peer) {
    if (!late[peer]) continue;
    if (mesh_.silence(peer, now) >= drop_after_) {
      depart(peer, Departed::Cause::vanished, out);
    } else if (stuck) {
      depart(peer, Departed::Cause::stuck, out);
    }
  }
}

void Lockstep::step(Time now, Outbox& out) {
  const Tick tick = tick_ + 1;
  const Epoch epoch_before = epoch_;
  const Duration stalled = now - waiting_since_.value_or(now);
  Step step{.tick = tick, .stalled = stalled};
  for (PeerId peer = 0; peer < mesh_.size(); ++peer) {
    const TurnLog& log = mesh_.log(peer);
    if (!members_[peer]) continue;
    if (log.last_turn() < tick) {
      depart(peer, *log.end(), out);
    } else if (log.turn(tick).epoch > epoch_before) {
      // It has seen a change of membership that this peer's stream lacks.
      depart(peer, Departed::Cause::broken, out);
    } else {
      for (const Bytes& bytes : log.turn(tick).messages) step.messages.push_back({peer, bytes});
    }
  }
  if (phase_ != Phase::playing) return;

  step.epoch = epoch_;
  out.events.emplace_back(std::move(step));
  tick_ = tick;
  waiting_since_.reset();
  pacer_.stepped(now, mesh_.transit(std::min(tick_interval_, resend_interval_), now), stalled > Duration{});
  if (tick % max_lead == 0 && sync_.agreed_ticks() > kept_ticks) {
    for (PeerId peer = 0; peer < mesh_.size(); ++peer) mesh_.log(peer).forget_before(sync_.agreed_ticks() - kept_ticks);
  }
}

void Lockstep::depart(PeerId peer, Departed::Cause cause, Outbox& out) {
  mesh_.log(peer).close(cause);
  members_.reset(peer);
  ++epoch_;
  out.events.emplace_back(Departed{peer, cause, std::min(mesh_.log(peer).last_turn(), tick_) + 1});
  // The others may hold more of its turns, or still hear it. To go on would take their agreement.
  if (cause != Departed::Cause::quit) finish();
}

void Lockstep::linger(Time now, Outbox& out) {
  if (!lingering_since_) {
    lingering_since_ = send_due_ = now;
    mesh_.settle();
  }
  const PeerSet served = phase_ == Phase::quitting ? mesh_.caught_up() : PeerSet{};
  if ((mesh_.unsettled(now) & ~served).any() && now - *lingering_since_ < drop_after_) return;
  for (int copy = 0; copy < farewell_copies; ++copy) mesh_.send(now, out.packets);
  out.events.emplace_back(Closed{});
  phase_ = Phase::closed;
  send_due_ = never;
}

}  // namespace muster::net
