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

/// Says its own number every tick, and returns all that it heard.
std::vector<Message> play_for(Tick ticks, SessionRunner& runner) {
  std::vector<Message> heard;
  PeerId self = 0;
  for (;;) {
    const Event event = runner.next_event(std::chrono::seconds(60)).value();
    const auto* step = std::get_if<Step>(&event);
    if (const auto* started = std::get_if<Started>(&event)) {
      self = started->self;
    } else if (step != nullptr) {
      heard.insert(heard.end(), step->messages.begin(), step->messages.end());
    } else {
      EXPECT_TRUE(std::holds_alternative<Closed>(event));
      return heard;
    }
    runner.use([&](Session& session) {
      session.submit({self});
      session.report_checksum(heard.size());
      if (step != nullptr && step->tick == ticks) session.finish();
    });
  }
}

TEST(SessionRunner, ThreePeersPlayOverLoopbackWithLoss) {
  constexpr Tick ticks = 300;
  constexpr Conditions lossy{.loss = 0.1, .delay = std::chrono::milliseconds(1)};
  auto socket = loopback_socket();
  const std::vector<Address> address = resolve({"127.0.0.1", socket->port()});
  SessionRunner host(Session::host({"a", "1", 1}, {.peers = 3, .setup = Bytes(50'000)}, {}), std::move(socket), lossy);
  const auto join = [&](u64 seed) {
    SessionRunner guest(Session::join({"b", "1", seed}, address, {}, SessionRunner::now()), loopback_socket(), lossy);
    return play_for(ticks, guest);
  };
  auto first = std::async(std::launch::async, join, 2);
  auto second = std::async(std::launch::async, join, 3);
  const std::vector<Message> heard = play_for(ticks, host);
  EXPECT_GT(heard.size(), 3 * (ticks - max_lead));
  EXPECT_TRUE(first.get() == heard);
  EXPECT_TRUE(second.get() == heard);
  EXPECT_GT(host.bytes_sent(), 100'000);
}

}  // namespace
}  // namespace muster::net
