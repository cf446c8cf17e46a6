#pragma once

#include "net/protocol/lobby.hpp"
#include "net/protocol/transfer.hpp"

namespace muster::net {

inline constexpr std::chrono::seconds join_timeout{10};

/// Takes a seat in a lobby, fetches the setup, and waits for the start. While the host does not answer it asks through
/// the other guests, and it does the same service for them.
class GuestLobby final : public Lobby {
 public:
  /// `host` holds one or more addresses that the host may have.
  GuestLobby(const Identity& identity, std::vector<Address> host, Time now);

  void receive(const wire::Datagram& datagram, const Address& from, Time now, Outbox& out) override;
  void advance(Time now, Outbox& out) override;
  Time deadline() const override;
  void quit(Outbox& out) override;

  std::optional<Admission> admission() const override { return admission_of(roster_); }
  const Bytes& setup() const override { return setup_->bytes(); }
  Report report() const override { return report_of(roster_); }

 private:
  void pass_on(const wire::Datagram& datagram, const Address& from, Outbox& out) const;
  void take_answer(const wire::Datagram& datagram, Time now, Outbox& out);
  void take_refusal(const wire::Refusal& refusal, Outbox& out);
  bool take_roster(wire::Roster roster);
  void ask(Time now, Outbox& out);
  void send_to_host(const wire::Datagram& datagram, Outbox& out) const;

  std::string name_;
  std::string version_;
  wire::Ticket ticket_;
  std::vector<Address> host_;
  std::optional<u64> lobby_;
  /// Empty until it has a seat.
  wire::Roster roster_;
  std::optional<Download> setup_;
  Time ask_due_;
  /// When an answer last came straight from the host.
  Time heard_host_at_;
  Time give_up_at_;
  JoinFailure give_up_cause_ = JoinFailure::no_answer;
  std::size_t detours_ = 0;
};

}  // namespace muster::net
