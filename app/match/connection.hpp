#pragma once

#include "app/match/options.hpp"
#include "net/transport/session_runner.hpp"

namespace muster::app {

/// Zero at the greatest speed.
net::Duration tick_interval(const PeerOptions& options);

/// What a role needs to reach its stream of turns. Making it does all that can fail at once.
class Connection {
 public:
  /// Reads the files and opens the port. Throws `std::runtime_error` and `std::invalid_argument`.
  Connection(const Role& role, const PeerOptions& options);

  /// Call it once. It may block while a name is looked up, and throws `net::NetworkError`.
  std::unique_ptr<net::SessionRunner> open(const PeerOptions& options);

  /// The host's port, or the address that a guest was given.
  const std::string& place() const { return place_; }
  /// The setup that `started` announces. Throws `sim::DataError`.
  sim::Setup setup(const net::Started& started) const;

 private:
  /// A solo match needs no packed copy.
  std::optional<sim::Setup> solo_setup_;
  std::variant<net::Offer, net::HostAndPort> lobby_;
  std::unique_ptr<net::UdpSocket> socket_;
  std::string place_;
};

}  // namespace muster::app
