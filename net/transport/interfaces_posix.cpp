#include <fmt/core.h>
#include <ifaddrs.h>
#include <net/if.h>
#include <netinet/in.h>
#include <sys/socket.h>

#include <bit>
#include <cerrno>
#include <memory>
#include <system_error>

#include "net/transport/interfaces.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::net {
namespace {

AssignedAddress ipv4_entry(const ifaddrs& entry) {
  const auto own = std::bit_cast<std::array<u8, 4>>(reinterpret_cast<const sockaddr_in*>(entry.ifa_addr)->sin_addr);
  const in_addr_t mask = reinterpret_cast<const sockaddr_in*>(entry.ifa_netmask)->sin_addr.s_addr;
  return {Address::ipv4(own[0], own[1], own[2], own[3], 0), static_cast<u32>(std::popcount(~mask))};
}

AssignedAddress ipv6_entry(const ifaddrs& entry) {
  const auto& own = *reinterpret_cast<const sockaddr_in6*>(entry.ifa_addr);
  return {.own = {std::bit_cast<std::array<u8, 16>>(own.sin6_addr), 0, own.sin6_scope_id},
          .multicast = (entry.ifa_flags & IFF_MULTICAST) != 0};
}

}  // namespace

std::vector<AssignedAddress> assigned_addresses(const std::string& network_interface) {
  ifaddrs* first = nullptr;
  if (getifaddrs(&first) != 0) return {};
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> owner(first, freeifaddrs);
  std::vector<AssignedAddress> all;
  for (const ifaddrs* entry = first; entry != nullptr; entry = entry->ifa_next) {
    if (entry->ifa_addr == nullptr || (entry->ifa_flags & IFF_RUNNING) == 0) continue;
    const std::string_view label = entry->ifa_name;
    if (!network_interface.empty() && label.substr(0, label.find(':')) != network_interface) continue;
    if (entry->ifa_addr->sa_family == AF_INET) all.push_back(ipv4_entry(*entry));
    if (entry->ifa_addr->sa_family == AF_INET6) all.push_back(ipv6_entry(*entry));
  }
  return all;
}

std::optional<Address> confine_socket(std::uintptr_t native_socket, const std::string& network_interface) {
  const auto size = static_cast<socklen_t>(network_interface.size());
  if (setsockopt(static_cast<int>(native_socket), SOL_SOCKET, SO_BINDTODEVICE, network_interface.data(), size) != 0) {
    throw NetworkError(fmt::format("cannot use the network interface '{}': {}", network_interface,
                                   std::generic_category().message(errno)));
  }
  return std::nullopt;
}

}  // namespace muster::net
