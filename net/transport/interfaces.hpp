#pragma once

#include <optional>
#include <string>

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

/// Throws `NetworkError`.
void confine_socket(int native_socket, const std::string& network_interface);

}  // namespace muster::net
