#include "net/transport/interfaces.hpp"

#include <algorithm>

namespace muster::net {
namespace {

std::optional<Address> everyone_beside(const AssignedAddress& assigned) {
  // Every node is in ff02::1, so nobody has to join it when an interface appears, and no switch prunes it.
  if (assigned.own.scope != 0 && assigned.multicast)
    return Address{{0xff, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}, 0, assigned.own.scope};
  // Worked out from the mask, since loopback and many addresses set by hand state none. A /31 or /32 has none.
  if (assigned.host_bits < 2) return std::nullopt;
  Address everyone = assigned.own;
  for (u32 bit = 0; bit < assigned.host_bits; ++bit) everyone.ip[15 - bit / 8] |= static_cast<u8>(1U << bit % 8);
  return everyone;
}

}  // namespace

std::vector<InterfaceAddress> interface_addresses(const std::string& network_interface) {
  std::vector<InterfaceAddress> all;
  for (const AssignedAddress& assigned : assigned_addresses(network_interface)) {
    std::optional<Address> everyone = everyone_beside(assigned);
    if (std::ranges::contains(all, everyone, &InterfaceAddress::everyone)) everyone.reset();
    all.push_back({assigned.own, everyone});
  }
  return all;
}

}  // namespace muster::net
