#pragma once

#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "net/protocol/types.hpp"

namespace muster::net {

class NetworkError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct HostAndPort {
  /// A name, or an IPv4 or IPv6 address.
  std::string host;
  u16 port = 0;
};

/// Reads `HOST`, `HOST:PORT`, `IPV6` or `[IPV6]:PORT`. Throws `std::invalid_argument`.
HostAndPort parse_host_and_port(std::string_view text, u16 default_port);

/// At least one address. It may block while a name is looked up. Throws `NetworkError`.
std::vector<Address> resolve(const HostAndPort& place);

/// Speaks IPv4, and IPv6 where the system has it. Only `wake` may be called from another thread.
class UdpSocket {
 public:
  /// Takes the first free one of `count` ports from `port` on; with port 0, any. A `network_interface` that is not
  /// empty confines it. Throws `NetworkError`.
  UdpSocket(u16 port, u16 count, const std::string& network_interface);
  ~UdpSocket();

  u16 port() const;
  /// A packet that the system refuses is lost like any other.
  void send(const Packet& packet);
  /// Never blocks. An oversized packet is cut to one byte over the limit.
  std::optional<Packet> receive();

  /// Returns when a packet has arrived, `wake` has been called, or `timeout` has passed.
  void wait(Duration timeout);
  void wake();

 private:
  struct Asio;
  std::unique_ptr<Asio> asio_;
};

}  // namespace muster::net
