#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <map>
#include <sstream>
#include <thread>

#include "app/files/files.hpp"
#include "tests/app/namespace_lan.hpp"

namespace muster::app::test {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Words = std::vector<std::string>;

Words words_of(const std::string& line) {
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), {}};
}

class OnALan : public testing::Test {
 protected:
  void SetUp() override {
    if (const std::string refusal = NamespaceLan::refusal(); !refusal.empty()) GTEST_SKIP() << refusal;
  }

  /// A peer with no window, whose bot plays, and which writes its checksums for `tick_of`.
  Process& peer(NamespaceLan& lan, int computer, const std::string& name, const std::string& command) {
    std::filesystem::remove(checksums_ / name);
    Words words = words_of(command);
    words.insert(words.end(), {"--name", name, "--headless", "--checksums", checksums_ / name});
    if (words.front() != "serve") words.emplace_back("--autoplay");
    return lan.start(computer, name, words);
  }

  /// By tick, as far as it has confirmed them.
  std::map<int, std::string> checksums_of(const std::string& name) const {
    if (!exists(checksums_ / name)) return {};
    const std::string text = read_file(checksums_ / name);
    std::istringstream lines(text.substr(0, text.rfind('\n') + 1));
    std::map<int, std::string> checksums;
    for (int tick = 0; lines >> tick;) lines >> checksums[tick];
    return checksums;
  }

  int tick_of(const std::string& name) const {
    const std::map<int, std::string> checksums = checksums_of(name);
    return checksums.empty() ? -1 : checksums.rbegin()->first;
  }

  bool reaches(const std::string& name, int tick) const {
    return eventually([&] { return tick_of(name) >= tick; });
  }

  /// One search, which listens for less than two seconds.
  static json list(NamespaceLan& lan, int computer, const std::string& arguments = "") {
    Process& lister = lan.start(computer, "lister", words_of("list " + arguments));
    EXPECT_EQ(lister.wait(), 0) << lister.err();
    return lister.json()["matches"];
  }

  static bool has_opened(const Process& host) {
    return eventually([&] { return (host.out() + host.err()).contains("port"); });
  }

  static void expect_the_same_end(std::initializer_list<Process*> peers, int ticks) {
    for (Process* const process : peers) {
      ASSERT_EQ(process->wait(), 0) << process->err();
      EXPECT_EQ(process->json()["ticks"], ticks) << process->err();
      EXPECT_EQ(process->json()["checksum"], (*peers.begin())->json()["checksum"]);
      EXPECT_THAT(process->json()["desyncs"], IsEmpty());
    }
  }

  /// Lets them play on together for a while, and then has them leave. Unlike `--ticks`, it cannot come too early.
  void expect_the_same_history(const std::map<std::string, Process*>& peers) const {
    int last = 0;
    for (const auto& [name, process] : peers) {
      ASSERT_TRUE(reaches(name, 0)) << process->err();
      last = std::max(last, tick_of(name) + 60);
    }
    for (const auto& [name, process] : peers) ASSERT_TRUE(reaches(name, last)) << process->err();
    for (const auto& [name, process] : peers) process->signal(SIGINT);
    std::map<int, std::string> history;
    for (const auto& [name, process] : peers) {
      ASSERT_EQ(process->wait(), 0) << process->err();
      EXPECT_THAT(process->json()["desyncs"], IsEmpty());
      for (const auto& [tick, checksum] : checksums_of(name)) {
        ASSERT_EQ(history.emplace(tick, checksum).first->second, checksum) << name << " at tick " << tick;
      }
    }
  }

  TempFolder checksums_;
};

TEST_F(OnALan, AMatchIsListedOnceWhateverTheInterfacesAndRoutes) {
  NamespaceLan lan(3);
  const std::string dead_end_vpn = R"(
    ip link add vpn0 up type veth peer name vpn1; ip link set vpn1 up
    ip address add 10.8.0.2/24 dev vpn0; ip route add default via 10.8.0.1)";
  lan.configure(1, dead_end_vpn);
  lan.configure(2, dead_end_vpn);
  ASSERT_TRUE(has_opened(peer(lan, 1, "Ann", "host --map twin_fords")));

  Process& beside_it = lan.start(1, "lister", {"list"});
  Process& with_a_vpn = lan.start(2, "lister", {"list"});
  const json matches = list(lan, 3);
  ASSERT_THAT(matches, SizeIs(1));
  const json expected{{"address", "10.77.0.1"}, {"port", 47100},    {"map", "Twin Fords"},
                      {"players", 1},           {"running", false}, {"reachable", true}};
  for (const auto& [key, value] : expected.items()) EXPECT_EQ(matches[0][key], value) << key;
  EXPECT_THAT(matches[0]["name"].get<std::string>(), HasSubstr("Ann"));
  EXPECT_THAT(matches[0]["addresses"], ElementsAre("10.77.0.1:47100", "[fe80::1%eth0]:47100"));
  for (Process* const lister : {&beside_it, &with_a_vpn}) {
    ASSERT_EQ(lister->wait(), 0);
    EXPECT_THAT(lister->json()["matches"], SizeIs(1));
    EXPECT_THAT(lister->err(), IsEmpty());
  }
}

TEST_F(OnALan, ItIsFoundWithOnlyIpv4OnlyIpv6OrOnlyLoopbackAndOnACablePluggedInLater) {
  NamespaceLan lan(4);
  lan.configure(1, "ip link set eth0 down");
  lan.configure(2, "echo 1 > /proc/sys/net/ipv6/conf/all/disable_ipv6");
  lan.configure(3, "ip address del 10.77.0.3/24 dev eth0");
  ASSERT_TRUE(has_opened(peer(lan, 1, "Ann", "host")));
  EXPECT_EQ(list(lan, 1).at(0)["address"], "127.0.0.1");

  lan.configure(1, R"(ip link set eth0 up; ip address replace fe80::1/64 dev eth0 nodad
    until ip link show eth0 | grep -q 'state UP'; do sleep 0.02; done)");
  Process& by_ipv6 = lan.start(3, "lister", {"list"});
  EXPECT_THAT(list(lan, 2).at(0)["addresses"], ElementsAre("10.77.0.1:47100"));
  ASSERT_EQ(by_ipv6.wait(), 0);
  EXPECT_THAT(by_ipv6.json()["matches"].at(0)["addresses"], ElementsAre("[fe80::1%eth0]:47100"));
}

TEST_F(OnALan, EightCopiesOnOneComputerAllSeeTwoLobbiesAndABareJoinListsThem) {
  NamespaceLan lan(1);
  ASSERT_TRUE(has_opened(peer(lan, 1, "Ann", "host --players 4")));
  std::vector<Process*> listers;
  listers.reserve(6);
  for (int copy = 0; copy < 3; ++copy) listers.push_back(&lan.start(1, "lister", {"list"}));
  ASSERT_TRUE(has_opened(peer(lan, 1, "Bo", "host --players 4")));
  for (int copy = 0; copy < 3; ++copy) listers.push_back(&lan.start(1, "lister", {"list"}));
  Process& undecided = peer(lan, 1, "Cy", "join");
  for (std::size_t copy = 0; copy < listers.size(); ++copy) {
    ASSERT_EQ(listers[copy]->wait(), 0);
    // On a busy machine, an early one may be done before the second lobby is open.
    EXPECT_THAT(listers[copy]->json()["matches"], SizeIs(testing::AnyOf(2, copy < 3 ? 1 : 2)));
  }
  EXPECT_EQ(undecided.wait(), 2);
  EXPECT_THAT(undecided.err(), testing::AllOf(HasSubstr("10.77.0.1:47100"), HasSubstr("10.77.0.1:47101")));
}

TEST_F(OnALan, WhereBroadcastIsBlockedItSaysSoOnceAndTypedAddressesWork) {
  NamespaceLan lan(3);
  lan.stop_flooding();
  lan.filter_output(2, "udp dport 47099 drop");
  Process& host = peer(lan, 1, "Ann", "host --players 4 --ticks 30 --speed max");
  ASSERT_TRUE(has_opened(host));
  Process& firewalled = lan.start(2, "lister", {"list"});
  Process& behind_the_switch = lan.start(3, "lister", {"list"});
  EXPECT_EQ(list(lan, 3, "den1").at(0)["address"], "10.77.0.1");
  ASSERT_EQ(firewalled.wait(), 0);
  ASSERT_EQ(behind_the_switch.wait(), 0);
  EXPECT_THAT(firewalled.err(), testing::AllOf(HasSubstr("Broadcast is blocked"), HasSubstr("10.77.0.2, fd77::2")));
  EXPECT_EQ(std::ranges::count(firewalled.err(), '\n'), 1);
  EXPECT_THAT(behind_the_switch.json()["matches"], IsEmpty());
  EXPECT_THAT(behind_the_switch.err(), testing::AllOf(HasSubstr("may block broadcast"), HasSubstr("10.77.0.3")));

  expect_the_same_end({&host, &peer(lan, 2, "Bo", "join den1 --ticks 30 --speed max"),
                       &peer(lan, 3, "Cy", "join 10.77.0.1 --ticks 30 --speed max"),
                       &peer(lan, 3, "Di", "join [fd77::1]:47100 --ticks 30 --speed max")},
                      30);
}

TEST_F(OnALan, AMatchBehindAFirewallIsSeenAndItsPortIsNamed) {
  NamespaceLan lan(2);
  lan.filter_input(1, "meta l4proto udp drop");
  Process& host = peer(lan, 1, "Ann", "host --port 47123");
  ASSERT_TRUE(has_opened(host));
  Process* lister = nullptr;
  ASSERT_TRUE(eventually([&] {
    lister = &lan.start(2, "lister", {"list"});
    return lister->wait() == 0 && lister->json()["matches"].at(0)["reachable"] == false;
  }));
  EXPECT_THAT(lister->out(), HasSubstr("open UDP port 47123 on 10.77.0.1"));
}

TEST_F(OnALan, ConfinedToLoopbackNothingLeavesTheComputer) {
  NamespaceLan lan(2);
  lan.filter_output(1, R"(meta l4proto udp oifname != "lo" counter)");
  ASSERT_TRUE(has_opened(peer(lan, 1, "Ann", "host --interface lo")));
  ASSERT_TRUE(has_opened(peer(lan, 2, "Bo", "host")));
  const json matches = list(lan, 1, "--interface lo 10.77.0.2");
  ASSERT_THAT(matches, SizeIs(1));
  EXPECT_EQ(matches[0]["name"], "Ann");
  EXPECT_NO_THROW(lan.configure(1, "nft list ruleset | grep 'counter packets 0 '"));
}

TEST_F(OnALan, AMatchOutlivesLossACutLinkAndItsCreatorWhoComesBack) {
  NamespaceLan lan(4);
  const std::string loss = "meta l4proto udp numgen random mod 100 < 20 drop";
  for (int computer = 1; computer <= 4; ++computer) lan.filter_input(computer, loss);
  Process& ann = peer(lan, 1, "Ann", "host --players 3 --bots 1 --drop-after 2 --speed 2");
  Process& bo = peer(lan, 2, "Bo", "join --speed 2");
  Process& cy = peer(lan, 3, "Cy", "join --speed 2");
  ASSERT_TRUE(reaches("Cy", 1)) << cy.err();

  lan.filter_input(2, "ip saddr 10.77.0.3 drop; ip6 saddr { fe80::3, fd77::3 } drop");
  ASSERT_TRUE(reaches("Bo", tick_of("Bo") + 100)) << bo.err();
  lan.configure(2, "nft flush ruleset");
  lan.filter_input(2, loss);

  ann.signal(SIGKILL);
  ann.wait();
  ASSERT_TRUE(reaches("Bo", tick_of("Ann") + 100)) << bo.err();
  // From another computer, and with no address.
  Process& ann_again = peer(lan, 4, "Ann", "join --speed 2");
  ASSERT_NO_FATAL_FAILURE(expect_the_same_history({{"Ann", &ann_again}, {"Bo", &bo}, {"Cy", &cy}}));
  EXPECT_EQ(ann_again.json()["seat"], 0);
  EXPECT_EQ(bo.json()["left"].at(0)["seat"], 0);
  EXPECT_EQ(bo.json()["left"].at(0), cy.json()["left"].at(0));
}

TEST_F(OnALan, OneAgainstOneSurvivesAPulledCableAndEitherPlayersCrash) {
  NamespaceLan lan(2);
  Process& ann = peer(lan, 1, "Ann", "host --drop-after 1 --speed 4");
  Process& bo = peer(lan, 2, "Bo", "join den1 --speed 4");
  ASSERT_TRUE(reaches("Bo", 1)) << bo.err();
  lan.plug(2, false);
  std::this_thread::sleep_for(std::chrono::milliseconds(1300));
  const int stopped_at = tick_of("Bo");
  lan.plug(2, true);
  ASSERT_TRUE(reaches("Bo", stopped_at + 30)) << bo.err();

  ann.signal(SIGKILL);
  ann.wait();
  Process& ann_again = peer(lan, 1, "Ann", "join --speed 4");
  ASSERT_TRUE(reaches("Ann", 0)) << ann_again.err();
  ASSERT_TRUE(reaches("Ann", tick_of("Ann") + 30)) << ann_again.err();

  bo.signal(SIGKILL);
  bo.wait();
  Process& bo_again = peer(lan, 2, "Bo", "join den1 --speed 4");
  ASSERT_NO_FATAL_FAILURE(expect_the_same_history({{"Ann", &ann_again}, {"Bo", &bo_again}}));
  EXPECT_EQ(ann_again.json()["seat"], 0);
  EXPECT_EQ(bo_again.json()["seat"], 1);
}

TEST_F(OnALan, PlayersWhoCanReachOnlyTheServerPlayThroughItsOnePort) {
  NamespaceLan lan(4);
  lan.filter_input(1, "meta l4proto { udp, tcp } th dport != 47100 drop");
  for (int computer = 2; computer <= 4; ++computer) {
    lan.filter_input(computer, "ip saddr 10.77.0.1 udp sport 47100 accept; meta l4proto { udp, tcp } drop");
  }
  const std::string until_the_end = " --ticks 300 --speed max";
  Process& server = peer(lan, 1, "Den", "serve --players 3" + until_the_end);
  expect_the_same_end(
      {&peer(lan, 2, "Ann", "join den1" + until_the_end), &peer(lan, 3, "Bo", "join den1" + until_the_end),
       &peer(lan, 4, "Cy", "join den1" + until_the_end), &server},
      300);
  EXPECT_THAT(server.json()["left"], IsEmpty());
}

}  // namespace
}  // namespace muster::app::test
