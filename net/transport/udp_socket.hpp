#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

#include "net/protocol/types.hpp"

namespace muster::net {

inline constexpr u16 default_port = 47100;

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
HostAndPort parse_host_and_port(std::string_view text, u16 usual_port);

/// At least one address. It may block while a name is looked up. Throws `NetworkError`.
std::vector<Address> resolve(const HostAndPort& place);

/// Without the port.
std::string host_text(const Address& address);
/// As `parse_host_and_port` reads it.
std::string to_string(const Address& address);
std::string to_string(const HostAndPort& place);
/// What others can type to reach `port` on this computer, IPv4 first. Loopback is left out unless there is no other.
std::vector<Address> own_addresses(const std::string& network_interface, u16 port);

/// Speaks IPv4, and IPv6 where the system has it. Only `wake` may be called from another thread.
class UdpSocket {
 public:
  enum class Use : u8 {
    exclusive,
    broadcasting,  ///< it may also send to everyone on a link
    shared,        ///< and its port can be open in many programs, which all get what is broadcast to it
  };
  /// Says whether it has dealt with the packet.
  using Filter = std::function<bool(UdpSocket&, const Packet&)>;

  /// Takes the first free one of `count` ports from `port` on; with port 0, any. A `network_interface` that is not
  /// empty confines it. Throws `NetworkError`.
  UdpSocket(u16 port, u16 count, const std::string& network_interface, Use use = Use::exclusive);
  ~UdpSocket();

  u16 port() const;
  const std::string& network_interface() const;
  /// `receive` gives only what it leaves.
  void set_filter(Filter filter);

  /// A packet that the system refuses is lost like any other.
  void send(const Packet& packet);
  /// Never blocks. An oversized packet is dropped, or cut to one byte over the limit.
  std::optional<Packet> receive();

  /// Returns when a packet has arrived, `wake` has been called, or `timeout` has passed.
  void wait(Duration timeout);
  void wake();

 private:
  struct Asio;
  std::unique_ptr<Asio> asio_;
};

}  // namespace muster::net
