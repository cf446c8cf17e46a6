#include <gmock/gmock.h>

#include <future>

#include "net/transport/session_runner.hpp"

namespace muster::net {
namespace {

std::unique_ptr<UdpSocket> loopback_socket() { return std::make_unique<UdpSocket>(0, 1, "lo"); }

Packet await_packet(UdpSocket& socket) {
  for (;;) {
    if (std::optional<Packet> packet = socket.receive()) return *packet;
    socket.wait(std::chrono::seconds(1));
  }
}

TEST(HostAndPort, ReadsNamesAndBothKindsOfAddress) {
  const auto read = [](std::string_view text) {
    const HostAndPort place = parse_host_and_port(text, 7);
    return place.host + " " + std::to_string(place.port);
  };
  EXPECT_EQ(read("den"), "den 7");
  EXPECT_EQ(read("den:65535"), "den 65535");
  EXPECT_EQ(read("10.0.0.2:80"), "10.0.0.2 80");
  EXPECT_EQ(read("fe80::1%eth0"), "fe80::1%eth0 7");
  EXPECT_EQ(read("[::1]"), "::1 7");
  EXPECT_EQ(read("[::1]:80"), "::1 80");
  for (const char* bad : {"", ":80", "den:", "den:0", "den:65536", "den:-1", "den:8o", "[::1", "[]:80", "a b"}) {
    EXPECT_THROW(read(bad), std::invalid_argument) << bad;
  }
}

TEST(UdpSocket, AnswersWhereAPacketCameFromAndCutsOversizedOnes) {
  const auto a = loopback_socket();
  const auto b = loopback_socket();
  a->send({resolve({"127.0.0.1", b->port()}).front(), Bytes(5000, 1)});
  const Packet packet = await_packet(*b);
  EXPECT_EQ(packet.bytes.size(), max_packet_bytes + 1);
  EXPECT_EQ(packet.remote, Address::ipv4(127, 0, 0, 1, a->port()));
  b->send({packet.remote, {2}});
  EXPECT_EQ(await_packet(*a).bytes, Bytes{2});
}

TEST(UdpSocket, TakesTheNextFreePortOrSaysWhyNot) {
  const auto taken = loopback_socket();
  EXPECT_GT(UdpSocket(taken->port(), 100, "lo").port(), taken->port());
  EXPECT_THAT([&] { return UdpSocket(taken->port(), 1, "lo").port(); },
              testing::ThrowsMessage<NetworkError>(testing::HasSubstr(std::to_string(taken->port()))));
  EXPECT_THAT([] { return UdpSocket(0, 1, "no-such-0").port(); },
              testing::ThrowsMessage<NetworkError>(testing::HasSubstr("no-such-0")));
}

/// Orders in every step, and leaves after `steps` steps with three peers active. Returns the messages of those steps.
std::vector<Message> play_for(std::size_t steps, SessionRunner& runner) {
  std::vector<Message> heard;
  u8 active = 0;
  for (std::size_t run = 0;;) {
    const std::optional<Event> event = runner.next_event(std::chrono::seconds(30));
    if (!event || std::holds_alternative<Closed>(*event)) return heard;
    if (const auto* entered = std::get_if<Entered>(&*event); entered != nullptr && !entered->state.empty()) {
      active = entered->state.back();
    }
    runner.use([&](Session& session) {
      if (std::holds_alternative<StateWanted>(*event)) return session.provide_state(Bytes(200'000, active));
      const auto* step = std::get_if<Step>(&*event);
      if (step == nullptr) return;
      active += static_cast<u8>(std::ranges::count(step->changes, Change::Kind::activated, &Change::kind));
      if (active == 3) {
        session.set_interval({});
        session.submit({static_cast<u8>(run)});
        std::ranges::copy(step->messages, std::back_inserter(heard));
        if (++run == steps) session.quit();
      }
      session.set_active(0b111);
      session.finish_step(heard.size());
    });
  }
}

TEST(SessionRunner, ThreePeersPlayOverLoopbackWithLossAndAPassword) {
  constexpr std::size_t steps = 300;
  constexpr Conditions lossy{.loss = 0.1, .delay = std::chrono::milliseconds(1)};
  const auto identity = [] { return Identity{"a", "1", random_secret(), random_secret(), "sesame"}; };
  auto socket = loopback_socket();
  const std::vector<Address> address = resolve({"127.0.0.1", socket->port()});
  std::atomic<int> memories = 0;
  SessionRunner host(
      Session::found(identity(), std::chrono::seconds(20), SessionRunner::now()), std::move(socket),
      [&](const Bytes& /*memory*/) { ++memories; }, lossy);
  const auto join = [&] {
    SessionRunner guest(Session::join(identity(), address, SessionRunner::now()), loopback_socket(), {}, lossy);
    return play_for(steps, guest);
  };
  auto first = std::async(std::launch::async, join);
  auto second = std::async(std::launch::async, join);
  const std::vector<Message> heard = play_for(steps, host);
  EXPECT_GT(heard.size(), 3 * (steps - max_lead));
  EXPECT_TRUE(first.get() == heard);
  EXPECT_TRUE(second.get() == heard);
  EXPECT_GT(host.bytes_sent(), 200'000);
  EXPECT_GT(memories, 2);
}

}  // namespace
}  // namespace muster::net
