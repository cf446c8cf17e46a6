#include <gtest/gtest.h>

#include "tests/net/test_lan.hpp"

namespace muster::net::test {
namespace {

struct Captured {
  Address from;
  Packet packet;
};

void capture(TestLan& lan, std::vector<Captured>& packets) {
  lan.tap = [&packets](const TestPeer& sender, const Packet& packet) { packets.push_back({sender.address, packet}); };
}

std::vector<Captured> packets_of_a_match(u64 seed) {
  TestLan lan({.delay = milliseconds(1)}, seed);
  std::vector<Captured> packets;
  capture(lan, packets);
  lan.cut(0, 2);
  lan.fill(3, 20);
  EXPECT_TRUE(lan.run_to_end());
  return packets;
}

TEST(Wire, APacketDecodesToItselfAndNoPartOfItDecodes) {
  std::set<std::size_t> kinds;
  for (auto& [from, packet] : packets_of_a_match(1)) {
    const wire::Datagram datagram = wire::decode(packet.bytes).value();
    EXPECT_EQ(wire::encode(datagram), packet.bytes);
    if (!kinds.insert(datagram.index()).second) continue;
    for (std::size_t size = 0; size < packet.bytes.size(); ++size) {
      EXPECT_FALSE(wire::decode(std::span(packet.bytes).first(size)));
    }
    packet.bytes.push_back(0);
    EXPECT_FALSE(wire::decode(packet.bytes));
  }
  EXPECT_GE(kinds.size(), 7);
}

TEST(Wire, RefusesWhatIsOversizedOrClaimsToBe) {
  EXPECT_FALSE(wire::decode(wire::encode(wire::Chunk{1, 0, Bytes(max_packet_bytes)})));
  for (const u8 huge_array_map_or_bytes : Bytes{0xdd, 0xdf, 0xc6, 0xdb, 0xc9}) {
    EXPECT_FALSE(wire::decode(Bytes{huge_array_map_or_bytes, 0xff, 0xff, 0xff, 0xff, 0}));
  }
  EXPECT_FALSE(wire::decode(Bytes(max_packet_bytes, 0x91)));
}

TEST(Wire, TheVersionExchangeNeverChanges) {
  EXPECT_EQ(wire::encode(wire::Knock{5, "v", false}), (Bytes{0x94, 0, 5, 0xa1, 'v', 0xc2}));
  EXPECT_EQ(wire::encode(wire::Refusal{5, JoinFailure::other_version, "v"}), (Bytes{0x94, 1, 5, 0, 0xa1, 'v'}));
}

TEST(BadPackets, StraysAndReplaysChangeNothing) {
  std::vector<Captured> packets = packets_of_a_match(2);
  TestLan lan;
  capture(lan, packets);
  lan.host({.peers = 3}).last_tick = 100;
  std::mt19937 random(1);
  for (int round = 0; round < 1500; ++round) {
    if (round == 100 || round == 200) lan.join().last_tick = 100;
    const Captured& old = packets[random() % packets.size()];
    lan.network.send(old.from, old.packet, lan.now);
    lan.network.send(old.from, {TestLan::address_of(random() % 3), old.packet.bytes}, lan.now);
    lan.run_for(milliseconds(3));
  }
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
}

TEST(BadPackets, ReplaysDoNotKeepADeadPeerAlive) {
  TestLan lan;
  std::vector<Captured> packets;
  capture(lan, packets);
  lan.fill(2);
  ASSERT_TRUE(lan.run_to_tick(20));
  lan.tap = {};
  lan.peers[1].dead = true;
  for (int second = 0; second < 11; ++second) {
    for (const auto& [from, packet] : packets) lan.network.send(from, packet, lan.now);
    lan.run_for(seconds(1));
  }
  EXPECT_EQ(lan.peers[0].departures.at(0).cause, Departed::Cause::vanished);
}

// Damage that still decodes passes for a member's words and may well end the match, but every peer must come to an end.
TEST(BadPackets, DamagedOnesNeverCrashOrHangAPeer) {
  for (u64 seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(seed);
    TestLan lan({.delay = milliseconds(1)}, seed);
    std::mt19937_64 random(seed);
    const Time calm_at = lan.now + seconds(1);
    lan.tap = [&](const TestPeer& sender, Packet packet) {
      if (lan.now > calm_at) return;
      packet.bytes[random() % packet.bytes.size()] = static_cast<u8>(random() >> random() % 64);
      lan.network.send(sender.address, packet, lan.now);
    };
    lan.host({.peers = 3, .setup = Bytes(10, 1), .drop_after = seconds(1)});
    lan.join();
    lan.join();
    lan.run_for(seconds(2));
    for (TestPeer& peer : lan.peers) peer.session.quit();
    EXPECT_TRUE(lan.run_to_end());
  }
}

Bytes log_of(const std::vector<wire::Entry>& entries) {
  Bytes bytes;
  for (const wire::Entry& entry : entries) wire::append_entry(entry, bytes);
  return bytes;
}

TEST(TurnLog, TakesSlicesInAnyOrder) {
  const Bytes bytes = log_of({wire::Checksum{7}, wire::Turn{0, {Bytes(300, 1), {2}}}, wire::Leave{}});
  std::mt19937 random(1);
  TurnLog log;
  while (!log.end()) {
    const std::size_t offset = random() % bytes.size();
    log.receive(offset, std::span(bytes).subspan(offset, std::min<std::size_t>(40, bytes.size() - offset)));
  }
  EXPECT_EQ(log.end(), Departed::Cause::quit);
  EXPECT_EQ(log.checksum(0), 7);
  EXPECT_EQ(log.turn(1).messages, (std::vector<Bytes>{Bytes(300, 1), {2}}));
}

TEST(TurnLog, BreaksRatherThanGrowWithoutBound) {
  Bytes endless_message{0x93, 0, 0, 0x91, 0xc6, 0x7f, 0, 0, 0};
  endless_message.resize(2 * max_turn_bytes);
  for (const Bytes& bytes : {log_of(std::vector<wire::Entry>(max_lead, wire::Turn{})),
                             log_of({wire::Checksum{}, wire::Checksum{}}), Bytes{0xc1}, endless_message}) {
    TurnLog log;
    log.receive(0, bytes);
    EXPECT_EQ(log.end(), Departed::Cause::broken);
  }
}

}  // namespace
}  // namespace muster::net::test
