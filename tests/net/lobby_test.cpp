#include <gmock/gmock.h>

#include "net/protocol/plain_text.hpp"
#include "tests/net/test_lan.hpp"

namespace muster::net::test {
namespace {

std::size_t seated(const TestLan& lan) { return lan.peers[0].session.report(lan.now).peers.size(); }

Bytes patterned(std::size_t size) {
  Bytes bytes(size);
  std::ranges::generate(bytes, [random = std::mt19937(1)]() mutable { return static_cast<u8>(random()); });
  return bytes;
}

TEST(Lobby, HandsOverTheSetupAndTheNamesUnderLoss) {
  for (const std::size_t size : {0, 1, 1024, 1025, 500'000}) {
    SCOPED_TRACE(size);
    TestLan lan({.loss = 0.2, .duplication = 0.1, .delay = milliseconds(1), .jitter = milliseconds(5)});
    const Bytes setup = patterned(size);
    lan.host({.peers = 2, .setup = setup});
    const TestPeer& guest = lan.join("Zoë \x1b[2J李");
    ASSERT_TRUE(lan.run_until([&] { return guest.started.has_value(); }, seconds(5)));
    EXPECT_TRUE(guest.started->setup == setup);
    EXPECT_EQ(guest.started->self, 1);
    EXPECT_THAT(guest.started->names, testing::ElementsAre("host", "Zoë [2J李"));
    EXPECT_EQ(guest.started->names, lan.peers[0].started.value().names);
  }
}

TEST(Lobby, SixteenLongNamesFitAPacketEvenWhenPassedOn) {
  TestLan lan;
  lan.host({.peers = 16}).last_tick = 5;
  lan.cut(0, 15);
  while (lan.peers.size() < 16) lan.join(std::string(500, 'x')).last_tick = 5;
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
  EXPECT_EQ(lan.peers[15].started.value().names.back().size(), max_name_bytes);
}

TEST(Lobby, AGuestKeepsTryingForTenSeconds) {
  TestLan lan;
  lan.host({.peers = 2}).dead = true;
  const TestPeer& early = lan.join();
  lan.run_for(seconds(1));
  const TestPeer& late = lan.join();
  lan.run_for(milliseconds(8900));
  EXPECT_FALSE(early.failure);
  lan.run_for(milliseconds(200));
  EXPECT_EQ(early.failure.value().cause, JoinFailure::no_answer);
  EXPECT_TRUE(early.closed_at);
  lan.peers[0].dead = false;
  lan.run_for(seconds(1));
  EXPECT_TRUE(late.started);
}

TEST(Lobby, AnotherVersionIsToldTheHosts) {
  TestLan lan;
  lan.host({.peers = 2});
  const TestPeer& guest = lan.join("guest", "2.0");
  lan.run_for(milliseconds(100));
  ASSERT_TRUE(guest.failure);
  EXPECT_EQ(guest.failure->cause, JoinFailure::other_version);
  EXPECT_EQ(guest.failure->host_version, "1.0");
  EXPECT_EQ(seated(lan), 1);
}

TEST(Lobby, ACrowdFillsTheSeatsAndTheRestAreRefused) {
  TestLan lan({.loss = 0.1, .delay = milliseconds(1), .jitter = milliseconds(5)});
  lan.host({.peers = 3, .setup = patterned(5000)});
  for (int guest = 0; guest < 20; ++guest) lan.join();
  lan.run_for(seconds(3));
  EXPECT_EQ(std::ranges::count_if(lan.peers, [](const TestPeer& peer) { return peer.started.has_value(); }), 3);
  for (const TestPeer& peer : lan.peers) EXPECT_TRUE(peer.started || peer.failure.value().cause == JoinFailure::begun);
}

TEST(Lobby, AGuestThatVanishesFreesItsSeatAndNoMatchStartsWithIt) {
  TestLan lan;
  lan.host({.peers = 3});
  TestPeer& ghost = lan.join("ghost");
  lan.run_for(seconds(1));
  ghost.dead = true;
  lan.join("b");
  lan.run_for(milliseconds(500));
  lan.join("c");
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
  EXPECT_THAT(lan.peers[0].started->names, testing::ElementsAre("host", "c", "b"));
}

TEST(Lobby, AGuestThatQuitsFreesItsSeatAtOnceAndItsOldPacketsDoNotTakeIt) {
  TestLan lan;
  lan.host({.peers = 3});
  TestPeer& guest = lan.join();
  std::vector<Packet> old;
  lan.tap = [&](const TestPeer& sender, const Packet& packet) {
    if (&sender == &guest) old.push_back(packet);
  };
  lan.run_for(seconds(1));
  EXPECT_EQ(seated(lan), 2);
  lan.tap = {};
  guest.session.quit();
  lan.run_for(milliseconds(5));
  EXPECT_TRUE(guest.closed_at);
  EXPECT_EQ(seated(lan), 1);
  for (const Packet& packet : old) lan.network.send(guest.address, packet, lan.now);
  lan.run_for(milliseconds(5));
  EXPECT_EQ(seated(lan), 1);
}

TEST(Lobby, GuestsLearnThatTheHostQuitOrVanished) {
  for (const JoinFailure cause : {JoinFailure::closed, JoinFailure::host_vanished}) {
    TestLan lan;
    TestPeer& host = lan.host({.peers = 3, .drop_after = seconds(4)});
    const TestPeer& guest = lan.join();
    lan.run_for(seconds(30));
    EXPECT_FALSE(guest.failure);
    host.session.quit();
    host.dead = cause == JoinFailure::host_vanished;
    lan.run_for(milliseconds(4100));
    EXPECT_EQ(guest.failure.value().cause, cause);
  }
}

TEST(Lobby, AShortTimeoutDoesNotDropAGuestThatIsLateToLearnOfTheStart) {
  for (u64 seed = 1; seed <= 40; ++seed) {
    SCOPED_TRACE(seed);
    TestLan lan({.loss = 0.3, .delay = milliseconds(1)}, seed);
    lan.host({.peers = 3, .drop_after = milliseconds(500)}).last_tick = 5;
    lan.join().last_tick = 5;
    lan.join().last_tick = 5;
    ASSERT_TRUE(lan.run_to_end());
    expect_clean_end(lan);
  }
}

TEST(Lobby, AnotherGuestBridgesACutToTheHost) {
  for (const auto& [outward, inward] : {std::pair{true, false}, {false, true}, {true, true}}) {
    TestLan lan({.loss = 0.1, .delay = milliseconds(1)});
    lan.host({.peers = 4, .setup = patterned(20'000)});
    lan.join();
    lan.join();
    lan.run_for(seconds(1));
    if (outward) lan.cut(0, 1);
    if (inward) lan.cut(1, 0);
    lan.run_for(seconds(20));
    EXPECT_EQ(seated(lan), 3);
    lan.join();
    ASSERT_TRUE(lan.run_to_end());
    expect_clean_end(lan);
  }
}

TEST(PlainText, KeepsWhatIsPrintableAndCutsAfterAWholeCharacter) {
  EXPECT_EQ(plain_text("Łucja Иван 李 🙂 {}%s", 40), "Łucja Иван 李 🙂 {}%s");
  EXPECT_EQ(plain_text("a\n\tb\x7f\xc2\x9b", 40), "ab");
  EXPECT_EQ(plain_text("李李", 5), "李");
  const std::string right_to_left_override{'\xe2', '\x80', '\xae'};
  EXPECT_EQ(plain_text("a" + right_to_left_override, 40), "a");
  for (const char* invalid : {"\x80", "\xc0\xaf", "\xed\xa0\x80", "\xf4\x90\x80\x80", "\xe6\x9d", "\xff"}) {
    EXPECT_EQ(plain_text(std::string("x") + invalid + "y" + invalid, 40), "xy");
  }
}

}  // namespace
}  // namespace muster::net::test
