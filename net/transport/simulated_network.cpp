#include "net/transport/simulated_network.hpp"

namespace muster::net {

void SimulatedNetwork::send(const Address& from, const Packet& packet, Time now) {
  if (cuts_.contains({from.ip, packet.remote.ip}) || fraction() < conditions_.loss) return;
  for (int copies = fraction() < conditions_.duplication ? 2 : 1; copies > 0; --copies) {
    const Time arrival = now + conditions_.delay + duration_cast<Duration>(conditions_.jitter * fraction());
    in_flight_.emplace(arrival, Delivery{packet.remote, {from, packet.bytes}});
  }
}

std::optional<SimulatedNetwork::Delivery> SimulatedNetwork::deliver(Time now) {
  if (next_arrival() > now) return std::nullopt;
  return std::move(in_flight_.extract(in_flight_.begin()).mapped());
}

}  // namespace muster::net
