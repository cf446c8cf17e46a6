#pragma once

#include "app/match/keys.hpp"
#include "app/match/options.hpp"
#include "app/match/room.hpp"
#include "net/transport/discovery.hpp"
#include "net/transport/session_runner.hpp"

namespace muster::app {

Farewell::Cause farewell_cause(net::Closed::Cause cause);

/// What a role needs to reach its room: a socket, a key, and discovery. A solo match has none of them.
class Connection {
 public:
  /// Opens the port. Throws `net::NetworkError`, and `std::invalid_argument` for a bad address.
  Connection(const Role& role, const PeerOptions& options, std::string version = version_text());

  /// Call it once, and keep this for as long as the runner. It may block while a name is looked up, and throws
  /// `net::NetworkError`.
  std::unique_ptr<net::SessionRunner> open();
  /// Call it often until a peer has answered. It finds the room at a typed host, if that has another port.
  void search(net::SessionRunner& runner);
  void advertise(std::optional<net::Advert> advert);

  /// Fills in the place, the ports and whether broadcasts are blocked.
  void describe(RoomView& view) const;
  /// The room that this peer knocks at is known to be there.
  bool room_is_listed() const { return listed_; }
  /// Why this peer has a key for this session only, if it has.
  const std::optional<std::string>& key_failure() const { return key_failure_; }

 private:
  net::Identity identity();

  const PeerOptions options_;
  const std::string version_;
  std::optional<net::Duration> drop_after_;
  /// Its port is 0 if none was typed.
  std::optional<net::HostAndPort> typed_;
  std::vector<net::Address> addresses_;
  net::HostAndPort place_;
  bool listed_ = false;
  std::optional<sim::u16> own_port_;

  std::unique_ptr<net::UdpSocket> socket_;
  std::optional<net::Beacon> beacon_;
  std::optional<net::Browser> browser_;
  net::Time search_from_ = net::never;
  std::optional<PlayerKey> key_;
  std::optional<std::string> key_failure_;
};

}  // namespace muster::app
