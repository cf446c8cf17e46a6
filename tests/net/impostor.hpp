#pragma once

#include "net/protocol/channels.hpp"
#include "net/soak/simulated_lan.hpp"

namespace muster::net::test {

/// Has the keys of a computer's first stay in a room without a password, and so can say anything in its name.
class Impostor {
 public:
  using Computer = SimulatedLan::Computer;

  explicit Impostor(const Computer& computer)
      : keyring(computer.identity, 0), channels_(keyring), address_(computer.address) {}

  static PublicKey exchange_key_of(const Computer& computer) {
    return Keyring(computer.identity, 0).credentials().exchange_key;
  }

  /// Uses up packet counters, so that its packets are later than that many of the real peer's.
  void outrun(const Computer& receiver, std::size_t packets) {
    for (; packets > 0; --packets) seal(receiver, wire::Votes{});
  }

  void say(Computer& receiver, const wire::Sealed& message, Time now) {
    receiver.session->receive({address_, seal(receiver, message)}, now);
  }

  Keyring keyring;

 private:
  Bytes seal(const Computer& receiver, const wire::Sealed& message) {
    const auto [known, added] = keys_.try_emplace(receiver.index);
    if (added) channels_.add(known->second = exchange_key_of(receiver));
    channels_.send(known->second, receiver.address, message);
    return channels_.take_packets().front().bytes;
  }

  Channels channels_;
  Address address_;
  std::map<std::size_t, PublicKey> keys_;
};

}  // namespace muster::net::test
