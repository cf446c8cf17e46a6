#include "net/transport/interfaces.hpp"

#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <bit>
#include <cerrno>
#include <memory>
#include <system_error>

#include "net/transport/udp_socket.hpp"

namespace muster::net {
namespace {

Address mapped(in_addr_t ipv4) {
  const auto bytes = std::bit_cast<std::array<u8, 4>>(ipv4);
  return Address::ipv4(bytes[0], bytes[1], bytes[2], bytes[3], 0);
}

InterfaceAddress ipv4_entry(const ifaddrs& entry) {
  const in_addr_t own = reinterpret_cast<const sockaddr_in*>(entry.ifa_addr)->sin_addr.s_addr;
  const in_addr_t hosts = ~reinterpret_cast<const sockaddr_in*>(entry.ifa_netmask)->sin_addr.s_addr;
  // Worked out from the mask, since loopback and many addresses set by hand state none. A /31 or /32 has none.
  if (std::popcount(hosts) < 2) return {mapped(own)};
  return {mapped(own), mapped(own | hosts)};
}

InterfaceAddress ipv6_entry(const ifaddrs& entry) {
  const auto& own = *reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr);
  const Address address{std::bit_cast<std::array<u8, 16>>(own.sin6_addr), 0, own.sin6_scope_id};
  if (address.scope == 0 || (entry.ifa_flags & IFF_MULTICAST) == 0) return {address};
  // Every node is in ff02::1, so nobody has to join it when an interface appears, and no switch prunes it.
  return {address, Address{{0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 0, address.scope}};
}

}  // namespace

std::vector<InterfaceAddress> interface_addresses(const std::string& network_interface) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  std::vector<InterfaceAddress> all;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & IFF_RUNNING) == 0) continue;
    const std::string_view label = entry->ifa_name;
    if (!network_interface.empty() && label.substr(0, label.find(':')) != network_interface) continue;
    const int family = entry->ifa_addr->sa_family;
    if (family != AF_INET && family != AF_INET6) continue;
    InterfaceAddress found = family == AF_INET ? ipv4_entry(*entry) : ipv6_entry(*entry);
    if (std::ranges::count(all, found.everyone, &InterfaceAddress::everyone) != 0) found.everyone.reset();
    all.push_back(found);
  }
  return all;
}

void confine_socket(int native_socket, const std::string& network_interface) {
  const auto size = static_cast<socklen_t>(network_interface.size());
  if (setsockopt(native_socket, SOL_SOCKET, SO_BINDTODEVICE, network_interface.data(), size) != 0) {
    throw NetworkError(fmt::format("cannot use the network interface '{}': {}", network_interface,
                                   std::generic_category().message(errno)));
  }
}

}  // namespace muster::net
