#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/net/test_lan.hpp"

namespace muster::net::test {
namespace {

constexpr Conditions bad_link{.loss = 0.2, .duplication = 0.05, .delay = milliseconds(15), .jitter = milliseconds(20)};

double milliseconds_in(Duration duration) { return std::chrono::duration<double, std::milli>(duration).count(); }

struct Figures {
  double median_latency_ms = 0;
  double stalled_percent = 0;
  double link_bytes_per_second = 0;
  /// Of the nominal rate of ticks.
  double speed = 0;
};

/// Plays the match to its end, and gives the worst peer's figures.
Figures measure(TestLan& lan) {
  EXPECT_TRUE(lan.run_to_tick(1));
  const Time start = lan.now;
  EXPECT_TRUE(lan.run_to_tick(lan.peers[0].last_tick));
  const double played_ms = milliseconds_in(lan.now - start);
  EXPECT_TRUE(lan.run_to_end());
  expect_clean_end(lan);

  Figures worst{.speed = milliseconds_in(tick_interval * (lan.peers[0].last_tick - 1)) / played_ms};
  for (const TestPeer& peer : lan.peers) {
    worst.median_latency_ms = std::max(worst.median_latency_ms, milliseconds_in(peer.median_latency()));
    worst.stalled_percent = std::max(worst.stalled_percent, 100 * milliseconds_in(peer.stalled) / played_ms);
    for (const auto& [address, bytes] : peer.bytes_to) {
      worst.link_bytes_per_second =
          std::max(worst.link_bytes_per_second, static_cast<double>(bytes) * 1000 / played_ms);
    }
  }
  fmt::print("median latency {:.0f} ms, stalled {:.2f}%, {:.0f} B/s a link, speed {:.3f}\n", worst.median_latency_ms,
             worst.stalled_percent, worst.link_bytes_per_second, worst.speed);
  return worst;
}

TEST(Pacing, CleanLanAnswersWithin70Ms) {
  TestLan lan;
  lan.fill(16, 300);
  const Figures figures = measure(lan);
  EXPECT_LE(figures.median_latency_ms, 70);
  EXPECT_LT(figures.stalled_percent, 0.1);
  EXPECT_LE(figures.link_bytes_per_second, 5000);
  EXPECT_NEAR(figures.speed, 1, 0.01);
}

TEST(Pacing, EightPeersWithAFifthLostStallUnderOnePercent) {
  TestLan lan(bad_link);
  lan.fill(8, 1800);
  const Figures figures = measure(lan);
  EXPECT_LE(figures.median_latency_ms, 250);
  EXPECT_LT(figures.stalled_percent, 1);
  EXPECT_LE(figures.link_bytes_per_second, 5000);
  EXPECT_NEAR(figures.speed, 1, 0.02);
}

TEST(Pacing, InputDelayFollowsTheRoundTripUpAndDown) {
  TestLan lan;
  lan.fill(2, 3000);
  const auto settled_latency = [&](Duration one_way) {
    lan.network.set_conditions({.delay = one_way});
    lan.run_for(seconds(20));
    lan.peers[0].latencies.clear();
    const Duration stalled = lan.peers[0].stalled;
    lan.run_for(seconds(5));
    EXPECT_EQ(lan.peers[0].stalled, stalled);
    EXPECT_NEAR(milliseconds_in(*lan.peers[0].session.report(lan.now).peers[1].round_trip),
                milliseconds_in(2 * one_way), 1);
    return milliseconds_in(lan.peers[0].median_latency());
  };
  EXPECT_LT(settled_latency(milliseconds(1)), 50);
  EXPECT_NEAR(settled_latency(milliseconds(150)), 190, 30);
  EXPECT_LT(settled_latency(milliseconds(1)), 50);
}

TEST(Pacing, OthersEaseOffForASlowProcessor) {
  TestLan lan;
  lan.fill(3, 600);
  lan.peers[2].work = milliseconds(50);
  const Figures figures = measure(lan);
  EXPECT_NEAR(figures.speed, 2.0 / 3, 0.02);
  EXPECT_LT(figures.stalled_percent, 5);
}

TEST(Pacing, UnpacedPeersRunFarAheadOfRealTime) {
  TestLan lan({.loss = 0.1, .delay = Duration{200}});
  lan.interval = {};
  lan.fill(4, 2000);
  for (TestPeer& peer : lan.peers) {
    peer.work = milliseconds(1);
    peer.order_rate = 1;
  }
  EXPECT_GT(measure(lan).speed, 25);
}

TEST(Lockstep, AlonePeerSendsNothingAndRunsAnOrderOnTheNextTick) {
  TestLan lan;
  TestPeer& peer = lan.host({});
  peer.order_rate = 0;
  ASSERT_TRUE(lan.run_to_tick(10));
  peer.submit({1, 2, 3}, lan.now);
  ASSERT_TRUE(lan.run_to_tick(11));
  EXPECT_EQ(peer.messages, (std::vector<Message>{{0, {1, 2, 3}}}));
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
  EXPECT_TRUE(peer.bytes_to.empty());
}

TEST(Lockstep, AllFinishCleanlyUnderHeavyLoss) {
  for (u64 seed = 1; seed <= 30; ++seed) {
    SCOPED_TRACE(seed);
    TestLan lan({.loss = 0.4, .duplication = 0.2, .delay = milliseconds(2), .jitter = milliseconds(80)}, seed);
    lan.fill(2 + seed % 5, static_cast<Tick>(seed % 10 * 4));
    ASSERT_TRUE(lan.run_to_end());
    expect_clean_end(lan);
  }
}

TEST(Lockstep, LargeTurnsAreSplitAndKeepTheirOrder) {
  TestLan lan(bad_link);
  lan.fill(3, 200);
  lan.cut_both_ways(1, 2);
  lan.peers[1].order_rate = 0;
  ASSERT_TRUE(lan.run_to_tick(10));
  std::vector<Message> sent{{1, Bytes(max_turn_bytes, 1)}, {1, Bytes(40'000, 2)}, {1, Bytes(40'000, 3)}, {1, {}}};
  for (int index = 0; index < 1000; ++index) sent.push_back({1, {static_cast<u8>(index)}});
  for (const Message& message : sent) lan.peers[1].submit(message.bytes, lan.now);
  EXPECT_THROW(lan.peers[1].session.submit(Bytes(max_turn_bytes + 1)), std::length_error);

  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
  std::erase_if(lan.peers[2].messages, [](const Message& message) { return message.author != 1; });
  EXPECT_TRUE(lan.peers[2].messages == sent);
}

TEST(Lockstep, ResumesAfterABlackoutDuringAFloodOfOrders) {
  TestLan lan(bad_link);
  lan.fill(4, 200);
  ASSERT_TRUE(lan.run_to_tick(50));
  lan.network.set_conditions({.loss = 1});
  for (TestPeer& peer : lan.peers) {
    for (int order = 0; order < 2000; ++order) peer.submit(Bytes(20, 9), lan.now);
  }
  lan.run_for(seconds(8));
  lan.network.set_conditions(bad_link);
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
  EXPECT_GT(lan.peers[0].messages.size(), 8000);
}

/// Any size of match on any network, with links cut and mended at random but never those of the first peer.
void play_with_random_faults(u64 seed) {
  std::mt19937_64 random(seed);
  const auto below = [&](std::size_t end) { return static_cast<std::size_t>(random() % end); };
  TestLan lan({.loss = static_cast<double>(below(35)) / 100,
               .duplication = 0.1,
               .delay = milliseconds(below(100)),
               .jitter = milliseconds(below(100))},
              seed);
  lan.interval = below(4) == 0 ? tick_interval / 10 : tick_interval;
  const std::size_t count = 2 + below(below(8) == 0 ? 15 : 4);
  const auto last_tick = static_cast<Tick>(below(120));
  lan.fill(count, last_tick);
  for (TestPeer& peer : lan.peers) peer.work = milliseconds(below(below(5) == 0 ? 60 : 3));
  const auto corrupt_at = below(3) == 0 ? std::optional(static_cast<Tick>(below(last_tick + 1))) : std::nullopt;
  lan.peers[below(count)].corrupt_at = corrupt_at;
  for (int round = 0; round < 8; ++round) {
    if (below(4) == 0) lan.network.mend_cuts();
    lan.cut(1 + below(count - 1), 1 + below(count - 1));
    TestPeer& talker = lan.peers[below(count)];
    if (talker.started) talker.submit(Bytes(below(5000), 1), lan.now);
    lan.run_for(milliseconds(below(1000)));
  }
  ASSERT_TRUE(lan.run_to_end());
  if (!corrupt_at) return expect_clean_end(lan);
  for (const TestPeer& peer : lan.peers) {
    ASSERT_TRUE(peer.mismatch);
    EXPECT_EQ(peer.mismatch->tick, corrupt_at);
    EXPECT_EQ(peer.mismatch->odd, lan.peers[0].mismatch->odd);
  }
}

TEST(Lockstep, RandomFaultsEndCleanlyOrAtTheMismatch) {
  for (u64 seed = 1; seed <= 50; ++seed) {
    SCOPED_TRACE(seed);
    play_with_random_faults(seed);
  }
}

TEST(Relaying, EachLinkMayBeCutOneWayOrBoth) {
  for (std::size_t from = 0; from < 3; ++from) {
    for (const std::size_t to : {(from + 1) % 3, (from + 2) % 3}) {
      for (const bool both_ways : {false, true}) {
        SCOPED_TRACE(fmt::format("{} to {}, both ways: {}", from, to, both_ways));
        TestLan lan({.loss = 0.1, .delay = milliseconds(2)});
        lan.fill(3, 400);
        ASSERT_TRUE(lan.run_to_tick(20));
        both_ways ? lan.cut_both_ways(from, to) : lan.cut(from, to);
        lan.run_for(seconds(1));
        EXPECT_TRUE(lan.peers[to].session.report(lan.now).peers[from].relayed);
        ASSERT_TRUE(lan.run_to_end());
        expect_clean_end(lan);
        EXPECT_LT(lan.peers[to].stalled, milliseconds(600));
      }
    }
  }
}

TEST(Relaying, TurnsCrossAChainOfPeers) {
  TestLan lan({.loss = 0.05, .delay = milliseconds(2)});
  lan.fill(5, 400);
  ASSERT_TRUE(lan.run_to_tick(5));
  for (std::size_t a = 0; a < 5; ++a) {
    for (std::size_t b = a + 2; b < 5; ++b) lan.cut_both_ways(a, b);
  }
  EXPECT_GT(measure(lan).speed, 0.9);
}

TEST(Relaying, AMendedLinkIsUsedAgain) {
  TestLan lan;
  lan.fill(3, 1000);
  lan.cut_both_ways(1, 2);
  ASSERT_TRUE(lan.run_to_tick(600));
  lan.network.mend_cuts();
  lan.run_for(milliseconds(200));
  lan.cut_both_ways(0, 1);
  EXPECT_FALSE(lan.peers[1].session.report(lan.now).peers[2].relayed);
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
}

TEST(SyncCheck, EveryPeerNamesTheFirstTickThatDiffers) {
  for (const Tick tick : {0U, 1U, 17U, 39U, 40U}) {
    for (PeerId odd = 0; odd < 4; ++odd) {
      SCOPED_TRACE(fmt::format("peer {} at tick {}", odd, tick));
      TestLan lan(bad_link, tick + odd);
      lan.fill(4, 40);
      lan.cut(1, 2);
      lan.peers[odd].corrupt_at = tick;
      ASSERT_TRUE(lan.run_to_end());
      for (const TestPeer& peer : lan.peers) {
        ASSERT_TRUE(peer.mismatch);
        EXPECT_EQ(peer.mismatch->tick, tick);
        EXPECT_EQ(peer.mismatch->odd, PeerSet().set(odd));
      }
    }
  }
}

TEST(SyncCheck, WithNoLargestGroupAllAreOdd) {
  TestLan lan;
  lan.fill(2);
  lan.peers[1].corrupt_at = 5;
  ASSERT_TRUE(lan.run_to_end());
  EXPECT_EQ(lan.peers[0].mismatch.value().odd, PeerSet(0b11));
}

TEST(SyncCheck, AMismatchIsFoundAtATickThatADeadPeerNeverRan) {
  TestLan lan(bad_link);
  lan.fill(4);
  ASSERT_TRUE(lan.run_until([&] { return lan.peers[3].checksums.size() == 100; }));
  lan.peers[3].dead = true;
  lan.peers[1].corrupt_at = 101;
  ASSERT_TRUE(lan.run_to_end());
  lan.peers.pop_back();
  for (const TestPeer& peer : lan.peers) {
    ASSERT_TRUE(peer.mismatch);
    EXPECT_EQ(peer.mismatch->tick, 101);
    EXPECT_EQ(peer.mismatch->odd, PeerSet(0b10));
  }
}

void expect_departure(const TestPeer& witness, PeerId peer, Departed::Cause cause) {
  ASSERT_EQ(witness.departures.size(), 1);
  EXPECT_EQ(witness.departures[0].peer, peer);
  EXPECT_EQ(witness.departures[0].cause, cause);
  EXPECT_FALSE(witness.mismatch);
}

TEST(Departure, AllNameAVanishedPeerAfterTheTimeoutAndStopAtTheSameTick) {
  for (u64 seed = 1; seed <= 8; ++seed) {
    SCOPED_TRACE(seed);
    TestLan lan(bad_link, seed);
    lan.fill(4);
    ASSERT_TRUE(lan.run_to_tick(static_cast<Tick>(10 + seed)));
    const auto victim = static_cast<PeerId>(seed % 4);
    const TestPeer& other = lan.peers[(victim + 1) % 4];
    lan.peers[victim].dead = true;
    lan.run_for(seconds(1));
    for (const PeerReport& peer : other.session.report(lan.now).peers) {
      EXPECT_EQ(peer.awaited > Duration{}, peer.id == victim);
    }
    lan.run_for(milliseconds(8500));
    EXPECT_TRUE(other.departures.empty());
    lan.run_for(milliseconds(1500));
    for (const TestPeer& peer : lan.peers) {
      if (peer.dead) continue;
      expect_departure(peer, victim, Departed::Cause::vanished);
      EXPECT_EQ(peer.checksums, other.checksums);
    }
    EXPECT_TRUE(lan.run_to_end());
  }
}

TEST(Departure, AQuitTakesEffectAtOneTickEverywhereAndOpensAnEpoch) {
  TestLan lan(bad_link);
  lan.fill(4);
  lan.cut_both_ways(2, 3);
  ASSERT_TRUE(lan.run_to_tick(50));
  lan.peers[3].session.quit();
  const Time quit_at = lan.now;
  ASSERT_TRUE(lan.run_to_end());
  EXPECT_LT(*lan.peers[3].closed_at - quit_at, seconds(3));
  lan.peers.pop_back();
  for (const TestPeer& peer : lan.peers) {
    expect_departure(peer, 3, Departed::Cause::quit);
    EXPECT_EQ(peer.departures.at(0).tick, lan.peers[0].departures.at(0).tick);
    EXPECT_EQ(peer.checksums, lan.peers[0].checksums);
    EXPECT_EQ(peer.tick(), 300);
    EXPECT_EQ(peer.epoch, 1);
  }
}

TEST(Departure, APeerThatHearsButIsNotHeardIsTheOneNamed) {
  TestLan lan;
  lan.fill(3);
  ASSERT_TRUE(lan.run_to_tick(10));
  lan.cut(2, 0);
  lan.cut(2, 1);
  ASSERT_TRUE(lan.run_to_end());
  expect_departure(lan.peers[0], 2, Departed::Cause::vanished);
  expect_departure(lan.peers[1], 2, Departed::Cause::vanished);
}

TEST(Departure, ASlowLoaderIsWaitedForEvenThroughARelay) {
  TestLan lan;
  lan.fill(3, 30);
  lan.cut_both_ways(1, 2);
  lan.peers[2].work = seconds(30);
  lan.run_for(seconds(1));
  lan.peers[2].work = {};
  ASSERT_TRUE(lan.run_to_end());
  expect_clean_end(lan);
}

TEST(Departure, APeerThatHangsInAnyPhaseIsGivenUp) {
  for (const Tick tick : {0U, 10U, 30U}) {
    SCOPED_TRACE(tick);
    TestLan lan;
    lan.fill(2, 30);
    ASSERT_TRUE(lan.run_until([&] { return lan.peers[1].checksums.size() == tick; }));
    lan.peers[1].work = std::chrono::hours(1);
    ASSERT_TRUE(lan.run_until([&] { return lan.peers[0].closed_at.has_value(); }, seconds(90)));
    expect_departure(lan.peers[0], 1, Departed::Cause::stuck);
  }
}

}  // namespace
}  // namespace muster::net::test
