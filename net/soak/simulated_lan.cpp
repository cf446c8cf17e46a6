#include "net/soak/simulated_lan.hpp"

#include <fmt/core.h>

namespace muster::net {

SimulatedLan::SimulatedLan(const Conditions& conditions, u64 seed, const Cryptography& cryptography)
    : network(conditions, seed), random(~seed), cryptography_(&cryptography) {}

SimulatedLan::Computer& SimulatedLan::add_computer() {
  const std::size_t index = computers.size();
  return computers.emplace_back(Computer{
      .index = index,
      .address = Address::ipv4(10, 0, 0, static_cast<u8>(index + 1), 47100),
      .identity = {
          .name = fmt::format("Peer {}", index), .version = "1", .key = new_secret(), .cryptography = cryptography_}});
}

void SimulatedLan::found(Computer& computer, Duration drop_after, std::shared_ptr<Program> program) {
  computer.identity.entropy = new_secret();
  computer.session = Session::found(computer.identity, drop_after, clock_of(computer));
  computer.program = std::move(program);
}

void SimulatedLan::join(Computer& computer, std::vector<Address> addresses, std::shared_ptr<Program> program) {
  ++computer.address.port;
  computer.identity.entropy = new_secret();
  computer.session = Session::join(computer.identity, std::move(addresses), clock_of(computer));
  computer.program = std::move(program);
}

void SimulatedLan::cut_both_ways(const Computer& a, const Computer& b) {
  cut(a, b);
  cut(b, a);
}

bool SimulatedLan::run_until(const std::function<bool()>& done, Duration limit) {
  const Time end = now_ + limit;
  const auto runs = [](const Computer& computer) { return computer.session && !computer.frozen; };
  for (Computer& computer : computers) computer.due = now_;
  while (!done()) {
    Time next = network.next_arrival();
    for (const Computer& computer : computers) next = runs(computer) ? std::min(next, computer.due) : next;
    now_ = std::clamp(next, now_, end);
    if (next > end) return false;
    while (const std::optional<SimulatedNetwork::Delivery> delivery = network.deliver(now_)) {
      Computer* receiver = computer_at(delivery->to);
      if (receiver == nullptr || !runs(*receiver)) continue;
      receiver->session->receive(delivery->packet, clock_of(*receiver));
      receiver->due = now_;
    }
    for (Computer& computer : computers) {
      if (runs(computer) && computer.due <= now_) serve(computer);
    }
  }
  return true;
}

void SimulatedLan::run_for(Duration duration) {
  run_until([] { return false; }, duration);
}

Time SimulatedLan::clock_of(const Computer& computer) const {
  return Time{duration_cast<Duration>(now_.time_since_epoch() * computer.clock_rate)};
}

Secret SimulatedLan::new_secret() {
  Secret secret;
  for (u8& byte : secret) byte = static_cast<u8>(random());
  return secret;
}

SimulatedLan::Computer* SimulatedLan::computer_at(const Address& address) {
  const std::size_t index = address.ip.back() - std::size_t{1};
  return index < computers.size() && computers[index].address == address ? &computers[index] : nullptr;
}

void SimulatedLan::serve(Computer& computer) {
  Session& session = *computer.session;
  const Time clock = clock_of(computer);
  // Even a program that takes no time lets a little pass, or an unpaced room of one would never let the clock move.
  constexpr Duration least_wait{20};
  const Time program_due = computer.program->serve(session, now_);
  const bool had_event = session.has_event();
  session.advance(clock);
  computer.due = session.has_event() && !had_event ? now_ : program_due;
  if (const Time deadline = session.deadline(); deadline != never) {
    computer.due =
        std::min(computer.due, now_ + ceil<Duration>((std::max(deadline, clock) - clock) / computer.clock_rate));
  }
  computer.due = std::max(computer.due, now_ + least_wait);

  if (std::optional<Bytes> memory = session.take_memory()) {
    computer.identity.memory = std::move(*memory);
    if (on_memory) on_memory(computer);
    if (!computer.session) return;
  }
  computer.bytes_to.resize(computers.size());
  for (const Packet& packet : session.take_packets()) {
    if (tap) tap(computer, packet);
    if (const Computer* receiver = computer_at(packet.remote))
      computer.bytes_to[receiver->index] += packet.bytes.size();
    network.send(computer.address, packet, now_);
  }
}

}  // namespace muster::net
