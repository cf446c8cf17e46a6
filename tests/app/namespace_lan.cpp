#include "tests/app/namespace_lan.hpp"

#include <stdexcept>

#include <fmt/core.h>

#include "app/files/files.hpp"

namespace muster::app::test {

std::string NamespaceLan::refusal() {
  Process trial("unshare", {"--map-root-user", "--net", "--mount", "true"});
  return trial.wait() == 0 ? "" : "This kernel refuses network namespaces: " + trial.err();
}

NamespaceLan::NamespaceLan(int computers) {
  std::string hosts = "127.0.0.1 localhost\n";
  for (int computer = 1; computer <= computers; ++computer) hosts += fmt::format("10.77.0.{0} den{0}\n", computer);
  write_file_atomically(folder_ / "hosts", hosts);

  add_holder("unshare", {"--map-root-user", "--net", "--mount"});
  configure(the_switch, "ip link add br0 up type bridge mcast_snooping 0");
  for (int computer = 1; computer <= computers; ++computer) {
    add_holder("nsenter", entering(the_switch, {"unshare", "--net", "--mount"}));
    configure(the_switch, fmt::format("ip link add p{} up master br0 type veth peer name eth0 netns {}", computer,
                                      holders_.back().id()));
    configure(computer, fmt::format(R"(
      mount --bind '{1}' /etc/hosts
      ip link set lo up; ip link set eth0 addrgenmode none; ip link set eth0 up
      ip address add 10.77.0.{0}/24 dev eth0
      ip address add fd77::{0}/64 dev eth0 nodad; ip address add fe80::{0}/64 dev eth0 nodad
      until ip link show eth0 | grep -q 'state UP'; do sleep 0.02; done)",
                                    computer, (folder_ / "hosts").string()));
  }
}

void NamespaceLan::add_holder(const std::string& program, std::vector<std::string> arguments) {
  // It ends by itself, should the test be killed.
  arguments.insert(arguments.end(), {"sh", "-c", "echo ready; exec sleep 600"});
  const Process& holder = holders_.emplace_back(program, std::move(arguments));
  if (!eventually([&] { return !holder.out().empty(); })) throw std::runtime_error(holder.err());
}

std::vector<std::string> NamespaceLan::entering(int computer, const std::vector<std::string>& command) const {
  std::vector<std::string> arguments{
      "--target", std::to_string(holders_.at(computer).id()), "--user", "--net", "--mount", "--preserve-credentials"};
  arguments.append_range(command);
  return arguments;
}

void NamespaceLan::configure(int computer, const std::string& script) const {
  Process shell("nsenter", entering(computer, {"sh", "-ec", "PATH=$PATH:/usr/sbin:/sbin\n" + script}));
  if (shell.wait() != 0) throw std::runtime_error(script + "\n" + shell.err());
}

void NamespaceLan::filter_input(int computer, const std::string& rule) const {
  configure(computer,
            fmt::format("nft 'table inet f {{ chain in {{ type filter hook input priority 0; {}; }}; }}'", rule));
}

void NamespaceLan::filter_output(int computer, const std::string& rule) const {
  configure(computer,
            fmt::format("nft 'table inet f {{ chain out {{ type filter hook output priority 0; {}; }}; }}'", rule));
}

void NamespaceLan::plug(int computer, bool in) const {
  configure(the_switch, fmt::format("ip link set p{} {}", computer, in ? "master br0" : "nomaster"));
}

void NamespaceLan::stop_flooding() const {
  // Without broadcast there is no ARP or neighbour discovery either, so each computer is told of the others.
  for (std::size_t computer = 1; computer < holders_.size(); ++computer) {
    std::string script = fmt::format("ip link set eth0 address 02:00:00:00:00:{:02}\n", computer);
    for (std::size_t other = 1; other < holders_.size(); ++other) {
      script += fmt::format(
          "for ip in 10.77.0.{0} fd77::{0}; do ip neighbour replace $ip lladdr 02:00:00:00:00:{0:02} dev eth0; done\n",
          other);
    }
    configure(static_cast<int>(computer), script);
    configure(the_switch, fmt::format("ip link set p{} type bridge_slave bcast_flood off mcast_flood off", computer));
  }
}

Process& NamespaceLan::start(int computer, const std::string& user, std::vector<std::string> arguments) {
  arguments.insert(arguments.begin(),
                   {"env", "-u", "MUSTER_INTERFACE", MUSTER_PROGRAM, "--json", "--data-dir", folder_ / user});
  return games_.emplace_back("nsenter", entering(computer, arguments));
}

}  // namespace muster::app::test
