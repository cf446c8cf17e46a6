// clang-format off
#include <winsock2.h>
#include <ws2tcpip.h>
#include <iphlpapi.h>
// clang-format on
#include <fmt/core.h>

#include <bit>
#include <filesystem>

#include "net/transport/interfaces.hpp"
#include "net/transport/udp_socket.hpp"

namespace muster::net {
namespace {

/// The first of a linked list. The rest of the vector holds what that points to.
std::vector<IP_ADAPTER_ADDRESSES> list_adapters() {
  constexpr ULONG skipped = GAA_FLAG_SKIP_ANYCAST | GAA_FLAG_SKIP_MULTICAST | GAA_FLAG_SKIP_DNS_SERVER;
  for (ULONG bytes = 16'384;;) {
    std::vector<IP_ADAPTER_ADDRESSES> adapters(bytes / sizeof(IP_ADAPTER_ADDRESSES) + 1);
    const ULONG result = GetAdaptersAddresses(AF_UNSPEC, skipped, nullptr, adapters.data(), &bytes);
    if (result == NO_ERROR) return adapters;
    if (result != ERROR_BUFFER_OVERFLOW) return {};
  }
}

bool is_called(const IP_ADAPTER_ADDRESSES& adapter, const std::string& name) {
  return name == "lo" ? adapter.IfType == IF_TYPE_SOFTWARE_LOOPBACK
                      : std::filesystem::path(adapter.FriendlyName).string() == name;
}

AssignedAddress entry_of(const IP_ADAPTER_ADDRESSES& adapter, const IP_ADAPTER_UNICAST_ADDRESS& entry) {
  const auto& own = *reinterpret_cast<const SOCKADDR_INET*>(entry.Address.lpSockaddr);
  if (own.si_family == AF_INET6) {
    return {.own = {std::bit_cast<std::array<u8, 16>>(own.Ipv6.sin6_addr), 0, own.Ipv6.sin6_scope_id},
            .multicast = (adapter.Flags & IP_ADAPTER_NO_MULTICAST) == 0};
  }
  const auto bytes = std::bit_cast<std::array<u8, 4>>(own.Ipv4.sin_addr);
  return {Address::ipv4(bytes[0], bytes[1], bytes[2], bytes[3], 0), 32 - std::min<u32>(entry.OnLinkPrefixLength, 32)};
}

}  // namespace

std::vector<AssignedAddress> assigned_addresses(const std::string& network_interface) {
  const std::vector<IP_ADAPTER_ADDRESSES> adapters = list_adapters();
  std::vector<AssignedAddress> all;
  for (const IP_ADAPTER_ADDRESSES* adapter = adapters.data(); adapter != nullptr; adapter = adapter->Next) {
    if (adapter->OperStatus != IfOperStatusUp) continue;
    if (!network_interface.empty() && !is_called(*adapter, network_interface)) continue;
    for (const IP_ADAPTER_UNICAST_ADDRESS* entry = adapter->FirstUnicastAddress; entry != nullptr;
         entry = entry->Next) {
      // A confined socket has only IPv4.
      if (network_interface.empty() || entry->Address.lpSockaddr->sa_family == AF_INET)
        all.push_back(entry_of(*adapter, *entry));
    }
  }
  return all;
}

// Windows cannot tie a socket to an interface, but one that is bound to an address still gets its link's broadcasts.
std::optional<Address> confine_socket(std::uintptr_t /*native_socket*/, const std::string& network_interface) {
  const std::vector<AssignedAddress> addresses = assigned_addresses(network_interface);
  if (!addresses.empty()) return addresses.front().own;
  throw NetworkError(fmt::format("cannot use the network interface '{}': none of that name is up with an IPv4 address",
                                 network_interface));
}

}  // namespace muster::net
