#pragma once

#include <span>

#include "app/match/options.hpp"
#include "net/protocol/events.hpp"
#include "sim/state/command.hpp"

namespace muster::app {

std::string default_player_name(sim::Seat seat);

/// Loads the map and the rules, and lays out the seats. Throws `sim::DataError`.
sim::Setup make_setup(const SetupOptions& options);

/// Which peer carries which seats. The peers take the players' seats in order, and the first also carries the bots'.
class Seating {
 public:
  /// Throws `sim::DataError` if the peers do not fit the seats.
  Seating(const sim::Setup& setup, std::size_t peers);

  /// Its player's seat.
  std::optional<sim::Seat> seat_of(net::PeerId peer) const;
  bool carries(net::PeerId peer, sim::Seat seat) const { return seat < carriers_.size() && carriers_[seat] == peer; }

  /// Every peer leaves out the same ones: those that cannot be read, and those for a seat that their author lacks.
  std::vector<sim::SeatCommand> commands_in(std::span<const net::Message> messages) const;

 private:
  /// By seat.
  std::vector<net::PeerId> carriers_;
  /// By peer.
  std::vector<sim::Seat> player_seats_;
};

}  // namespace muster::app
