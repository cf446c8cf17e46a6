#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "net/protocol/types.hpp"

// All that the network needs of the platform beyond asio.

namespace muster::net {

/// One address of an interface that is up. The ports are 0.
struct InterfaceAddress {
  Address own;
  /// Where a packet reaches everyone on its link. Absent if the link has no such address, or another entry gives it.
  std::optional<Address> everyone;
};

/// Of every interface, or of `network_interface` alone if that is not empty.
std::vector<InterfaceAddress> interface_addresses(const std::string& network_interface);

// Each platform has a file of its own for the rest.

/// An address as the system lists it.
struct AssignedAddress {
  Address own;
  /// Only for IPv4: the bits that the subnet's mask leaves to its hosts.
  u32 host_bits = 0;
  bool multicast = false;
};
std::vector<AssignedAddress> assigned_addresses(const std::string& network_interface);

/// Ties the socket to the interface, or else gives the IPv4 address that it must bind to for that. Throws
/// `NetworkError`.
std::optional<Address> confine_socket(std::uintptr_t native_socket, const std::string& network_interface);

}  // namespace muster::net
