#pragma once

#include <map>
#include <random>

#include "net/protocol/lobby.hpp"

namespace muster::net {

struct Offer {
  /// The host included. With 1, the match starts at once and no packet is ever sent.
  std::size_t peers = 1;
  /// Opaque, and at most `max_setup_bytes`.
  Bytes setup;
  /// A peer that nobody has heard for this long has gone.
  Duration drop_after = std::chrono::seconds(10);
};

/// Seats guests, hands them the setup, and starts the match when all seats are taken by guests that have it.
/// It only ever answers, so the guests' retries make up for every loss.
class HostLobby final : public Lobby {
 public:
  HostLobby(const Identity& identity, Offer offer);

  void receive(const wire::Datagram& datagram, const Address& from, Time now, Outbox& out) override;
  void advance(Time now, Outbox& out) override;
  Time deadline() const override;
  void quit(Outbox& out) override;

  std::optional<Admission> admission() const override { return admission_of(roster_for(0)); }
  const Bytes& setup() const override { return offer_.setup; }
  Report report() const override { return report_of(roster_for(0)); }

 private:
  struct Route {
    Address guest;
    /// Another guest that passes packets on.
    std::optional<Address> through;
  };

  struct Guest {
    wire::Ticket ticket = 0;
    std::string name;
    Route route;
    Time heard_at;
    bool has_setup = false;
  };

  void answer(const wire::Datagram& datagram, const Route& route, Time now, Outbox& out);
  void answer_knock(const wire::Knock& knock, const Route& route, Outbox& out) const;
  void answer_hello(const wire::Hello& hello, const Route& route, Time now, Outbox& out);
  void send(const wire::Datagram& datagram, const Route& route, Outbox& out) const;
  Route detour(const Route& route);

  std::optional<PeerId> seat_of(wire::Ticket ticket) const;
  std::optional<PeerId> free_seat() const;
  wire::Refusal no_seat(wire::Ticket ticket) const;
  wire::Roster roster_for(PeerId peer) const;
  void start_if_ready(Time now, Outbox& out);

  std::string name_;
  std::string version_;
  Offer offer_;
  std::mt19937_64 random_;
  u64 lobby_;
  u64 match_ = 0;
  /// By peer.
  std::map<PeerId, Guest> guests_;
  /// Of the last guests to say goodbye, whose delayed packets must not seat them again.
  std::deque<wire::Ticket> spent_tickets_;
  std::optional<Time> ready_since_;
};

}  // namespace muster::net
