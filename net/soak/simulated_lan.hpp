#pragma once

#include <deque>
#include <functional>

#include "net/protocol/session.hpp"
#include "net/transport/simulated_network.hpp"

namespace muster::net {

/// What runs on a simulated computer and uses its session.
class Program {
 public:
  virtual ~Program() = default;
  /// Takes the events that it has time for. Returns when it next has something to do by itself. `now` is the LAN's.
  virtual Time serve(Session& session, Time now) = 0;
};

/// Computers on a simulated network, in simulated time. All that happens follows from the seed.
class SimulatedLan {
 public:
  struct Computer {
    std::size_t index = 0;
    Address address;
    /// Its `memory` is the computer's disk.
    Identity identity;
    /// Its clock's seconds to a true one.
    double clock_rate = 1;
    /// Like a stopped process: it does nothing, and packets for it are lost.
    bool frozen = false;
    /// Absent while nothing runs.
    std::optional<Session> session;
    std::shared_ptr<Program> program;
    /// UDP payload, by the receiver's index.
    std::vector<u64> bytes_to;
    Time due = never;
  };

  SimulatedLan(const Conditions& conditions, u64 seed, const Cryptography& cryptography = stand_in_cryptography());

  Computer& add_computer();
  void found(Computer& computer, Duration drop_after, std::shared_ptr<Program> program);
  /// From a new port.
  void join(Computer& computer, std::vector<Address> addresses, std::shared_ptr<Program> program);
  static void crash(Computer& computer) { computer.session.reset(); }
  /// One way only.
  void cut(const Computer& from, const Computer& to) { network.cut(from.address, to.address); }
  void cut_both_ways(const Computer& a, const Computer& b);
  Report report(const Computer& computer) const { return computer.session->report(clock_of(computer)); }

  /// Returns false if `done` does not come true within `limit`. Sessions may be called between runs.
  bool run_until(const std::function<bool()>& done, Duration limit);
  void run_for(Duration duration);
  Time now() const { return now_; }

  SimulatedNetwork network;
  std::deque<Computer> computers;
  std::mt19937_64 random;
  /// Called when a session's memory has been stored, before its packets go out. It may crash any computer.
  std::function<void(Computer&)> on_memory;
  /// Sees every packet that is sent.
  std::function<void(const Computer& sender, const Packet&)> tap;

 private:
  Time clock_of(const Computer& computer) const;
  Secret new_secret();
  Computer* computer_at(const Address& address);
  void serve(Computer& computer);

  const Cryptography* cryptography_;
  Time now_{std::chrono::hours(1)};
};

}  // namespace muster::net
