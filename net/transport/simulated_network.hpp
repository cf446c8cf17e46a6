#pragma once

#include <map>
#include <optional>
#include <random>
#include <set>

#include "net/protocol/types.hpp"

namespace muster::net {

/// What happens to each packet on its way.
struct Conditions {
  /// Chances, from 0 to 1.
  double loss = 0;
  double duplication = 0;
  Duration delay{};
  /// Up to this much is added to the delay, so packets overtake each other.
  Duration jitter{};
};

/// A network in memory, whose faults follow from a seed.
class SimulatedNetwork {
 public:
  struct Delivery {
    Address to;
    /// Its `remote` is the sender.
    Packet packet;
  };

  SimulatedNetwork(const Conditions& conditions, u64 seed) : conditions_(conditions), random_(seed) {}

  void set_conditions(const Conditions& conditions) { conditions_ = conditions; }
  /// One way only, and for all ports of the two computers.
  void cut(const Address& from, const Address& to) { cuts_.emplace(from.ip, to.ip); }
  void mend_cuts() { cuts_.clear(); }

  void send(const Address& from, const Packet& packet, Time now);
  /// The next packet that has arrived by `now`.
  std::optional<Delivery> deliver(Time now);
  Time next_arrival() const { return in_flight_.empty() ? never : in_flight_.begin()->first; }

 private:
  /// From 0 up to 1. The standard distributions differ between libraries.
  double fraction() { return static_cast<double>(random_() >> 11U) * 0x1p-53; }

  Conditions conditions_;
  std::mt19937_64 random_;
  std::set<std::pair<decltype(Address::ip), decltype(Address::ip)>> cuts_;
  std::multimap<Time, Delivery> in_flight_;
};

}  // namespace muster::net
