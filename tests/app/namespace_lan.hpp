#pragma once

#include <deque>

#include "tests/app/process.hpp"

namespace muster::app::test {

/// Computers on one switch, each a network namespace, from which no packet can reach a real interface. Computer `n`
/// counts from 1, and has `eth0` with 10.77.0.n/24, fd77::n/64 and fe80::n/64, and no default route. It knows the
/// others as `den1`, `den2` and so on, and has no DNS.
class NamespaceLan {
 public:
  /// Says why the kernel refuses namespaces, or is empty.
  static std::string refusal();

  explicit NamespaceLan(int computers);

  /// Runs a shell script as the computer's administrator. Throws if it fails.
  void configure(int computer, const std::string& script) const;
  /// Adds an nftables rule, such as `udp dport 47100 drop`, for what arrives at the computer, or for what leaves it.
  void filter_input(int computer, const std::string& rule) const;
  void filter_output(int computer, const std::string& rule) const;

  void plug(int computer, bool in) const;
  /// From now on the switch passes no broadcast or multicast, like a Wi-Fi that isolates its guests.
  void stop_flooding() const;

  /// The real program, on all the computer's interfaces. Copies with the same `user` share a data folder.
  Process& start(int computer, const std::string& user, std::vector<std::string> arguments);

 private:
  static constexpr int the_switch = 0;

  std::vector<std::string> entering(int computer, const std::vector<std::string>& command) const;
  void add_holder(const std::string& program, std::vector<std::string> arguments);

  TempFolder folder_;
  /// A namespace lasts as long as a process is in it.
  std::deque<Process> holders_;
  std::deque<Process> games_;
};

}  // namespace muster::app::test
