#include "net/transport/udp_socket.hpp"

#include <fmt/core.h>

#include <asio/io_context.hpp>
#include <asio/ip/udp.hpp>
#include <asio/ip/v6_only.hpp>
#include <asio/post.hpp>
#include <asio/steady_timer.hpp>
#include <charconv>
#include <utility>

#include "net/protocol/discovery.hpp"
#include "net/transport/interfaces.hpp"

namespace muster::net {
namespace {

using asio::ip::udp;

/// Holds a full burst from every other peer. The system may grant less.
constexpr int socket_buffer_bytes = 1 << 20;
/// So that a flood of packets for the filter cannot keep `receive` from returning.
constexpr int max_filtered_at_once = 256;

Address address_of(const udp::endpoint& endpoint) {
  const asio::ip::address ip = endpoint.address();
  const asio::ip::address_v6 v6 = ip.is_v6() ? ip.to_v6() : make_address_v6(asio::ip::v4_mapped, ip.to_v4());
  return {v6.to_bytes(), endpoint.port(), static_cast<u32>(v6.scope_id())};
}

udp::endpoint endpoint_of(const Address& address, udp protocol) {
  const asio::ip::address_v6 v6(address.ip, address.scope);
  if (protocol == udp::v4() && v6.is_v4_mapped()) return {make_address_v4(asio::ip::v4_mapped, v6), address.port};
  return {v6, address.port};
}

std::optional<u16> parse_port(std::string_view text) {
  u16 port = 0;
  const char* const text_end = std::to_address(text.end());
  const auto [end, error] = std::from_chars(std::to_address(text.begin()), text_end, port);
  return error == std::errc{} && end == text_end && port != 0 ? std::optional(port) : std::nullopt;
}

}  // namespace

HostAndPort parse_host_and_port(std::string_view text, u16 usual_port) {
  std::string_view host = text;
  std::optional<u16> port = usual_port;
  const std::size_t colon = text.rfind(':');
  if (colon != std::string_view::npos && (colon == text.find(':') || text.substr(0, colon).ends_with(']'))) {
    host = text.substr(0, colon);
    port = parse_port(text.substr(colon + 1));
  }
  if (host.starts_with('[') && host.ends_with(']')) host = host.substr(1, host.size() - 2);
  if (!port) throw std::invalid_argument(fmt::format("the port in '{}' is not a number from 1 to 65535", text));
  if (host.empty() || host.find_first_of("[] ") != std::string_view::npos) {
    throw std::invalid_argument(fmt::format("'{}' is not an address such as 192.168.1.20 or den:47100", text));
  }
  return {std::string(host), *port};
}

std::vector<Address> resolve(const HostAndPort& place) {
  asio::io_context context;
  asio::error_code error;
  // Without `address_configured`, the default, which finds nothing on a computer that has only loopback.
  const auto found =
      udp::resolver(context).resolve(place.host, std::to_string(place.port), udp::resolver::numeric_service, error);
  if (error) throw NetworkError(fmt::format("cannot find '{}': {}", place.host, error.message()));
  std::vector<Address> addresses;
  for (const auto& entry : found) addresses.push_back(address_of(entry.endpoint()));
  return addresses;
}

std::string host_text(const Address& address) { return endpoint_of(address, udp::v4()).address().to_string(); }

std::string to_string(const Address& address) { return to_string(HostAndPort{host_text(address), address.port}); }

std::string to_string(const HostAndPort& place) {
  return place.host.contains(':') ? fmt::format("[{}]:{}", place.host, place.port)
                                  : fmt::format("{}:{}", place.host, place.port);
}

std::vector<Address> own_addresses(const std::string& network_interface, u16 port) {
  std::vector<Address> addresses;
  for (const InterfaceAddress& entry : interface_addresses(network_interface)) {
    addresses.push_back({entry.own.ip, port, entry.own.scope});
  }
  if (!std::ranges::all_of(addresses, &Address::is_loopback))
    std::erase_if(addresses, std::mem_fn(&Address::is_loopback));
  std::ranges::stable_sort(addresses, {}, awkwardness);
  // A link-local address has to be typed with the name of the other computer's interface, so it is a last resort.
  if (!addresses.empty() && addresses.front().scope == 0) {
    std::erase_if(addresses, [](const Address& address) { return address.scope != 0; });
  }
  return addresses;
}

struct UdpSocket::Asio {
  asio::io_context context;
  udp protocol = udp::v6();
  udp::socket socket{context};
  asio::steady_timer timer{context};
  bool awaiting_packet = false;
  u16 port = 0;
  std::string network_interface;
  Filter filter;
};

UdpSocket::UdpSocket(u16 port, u16 count, const std::string& network_interface, Use use)
    : asio_(std::make_unique<Asio>()) {
  udp::socket& socket = asio_->socket;
  asio::error_code error;
  const auto open_for_ipv4_only = [&] {
    asio_->protocol = udp::v4();
    socket = udp::socket(asio_->context, udp::v4());
  };
  if (socket.open(udp::v6(), error) || socket.set_option(asio::ip::v6_only(false), error)) open_for_ipv4_only();
  const std::optional<Address> only =
      network_interface.empty() ? std::nullopt : confine_socket(socket.native_handle(), network_interface);
  if (only) open_for_ipv4_only();
  const asio::ip::address own = (only ? endpoint_of(*only, udp::v4()) : udp::endpoint(asio_->protocol, 0)).address();
  asio_->network_interface = network_interface;
  socket.set_option(udp::socket::reuse_address(use == Use::shared));
  socket.set_option(udp::socket::broadcast(use != Use::exclusive));
  socket.non_blocking(true);
  socket.set_option(udp::socket::receive_buffer_size(socket_buffer_bytes));

  u16 tried = 0;
  while (socket.bind({own, static_cast<u16>(port + tried)}, error)) {
    if (++tried < count) continue;
    throw NetworkError(fmt::format("cannot open UDP port {}: {}. Choose another with --port, or 0 for any free one",
                                   port, error.message()));
  }
  asio_->port = socket.local_endpoint().port();
}

UdpSocket::~UdpSocket() = default;

u16 UdpSocket::port() const { return asio_->port; }

const std::string& UdpSocket::network_interface() const { return asio_->network_interface; }

void UdpSocket::set_filter(Filter filter) { asio_->filter = std::move(filter); }

void UdpSocket::send(const Packet& packet) {
  asio::error_code lost;
  asio_->socket.send_to(asio::buffer(packet.bytes), endpoint_of(packet.remote, asio_->protocol), 0, lost);
}

std::optional<Packet> UdpSocket::receive() {
  for (int count = 0; count < max_filtered_at_once; ++count) {
    Packet packet{{}, Bytes(max_packet_bytes + 1)};
    udp::endpoint sender;
    asio::error_code error;
    packet.bytes.resize(asio_->socket.receive_from(asio::buffer(packet.bytes), sender, 0, error));
    if (error == asio::error::would_block) break;
    // Windows reports an oversized packet here, and an earlier one of ours that met a closed port.
    if (error) continue;
    packet.remote = address_of(sender);
    if (!asio_->filter || !asio_->filter(*this, packet)) return packet;
  }
  return std::nullopt;
}

void UdpSocket::wait(Duration timeout) {
  if (!std::exchange(asio_->awaiting_packet, true)) {
    asio_->socket.async_wait(udp::socket::wait_read, [this](asio::error_code) { asio_->awaiting_packet = false; });
  }
  asio_->timer.expires_after(timeout);
  asio_->timer.async_wait([](asio::error_code) {});
  asio_->context.restart();
  asio_->context.run_one();
  // Whatever else is ready runs now, or it would end the next wait early.
  asio_->timer.cancel();
  asio_->context.poll();
}

void UdpSocket::wake() {
  asio::post(asio_->context, [] {});
}

}  // namespace muster::net
