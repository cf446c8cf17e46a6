#include "tests/net/rooms.hpp"

#include <stdexcept>

namespace muster::net::test {
namespace {

TEST(Pacing, ACleanLanAnswersWithin70MsOnUnder5KbASecond) {
  const trials::Play play = trials::play(4, clean_lan, 16, 1);
  EXPECT_LE(play.median_latency, milliseconds(70));
  EXPECT_EQ(play.stalled_share, 0);
  EXPECT_LE(play.bytes_a_second, 5000);
}

TEST(Pacing, EightPeersWithAFifthLostStallUnderOnePercent) {
  const trials::Play play = trials::play(8, bad_link, 16, 1);
  EXPECT_LE(play.median_latency, milliseconds(250));
  EXPECT_LT(play.stalled_share, 0.01);
  EXPECT_LE(play.bytes_a_second, 5000);
}

TEST(Pacing, InputDelayFollowsTheRoundTripUpAndDown) {
  TestRoom room(2);
  const auto delay_with = [&](Duration one_way) {
    room.lan.network.set_conditions({.delay = one_way});
    room.lan.run_for(seconds(30));
    return room.report(0).input_delay;
  };
  EXPECT_LE(delay_with(milliseconds(1)), 2);
  EXPECT_THAT(delay_with(milliseconds(200)), testing::AllOf(testing::Ge(6), testing::Le(9)));
  EXPECT_LE(delay_with(milliseconds(1)), 2);
}

TEST(Pacing, TheIntervalCanChangeAndUnpacedPeersRunFarAheadOfRealTime) {
  TestRoom room(3);
  const auto steps_a_second = [&](Duration interval) {
    for (std::size_t peer = 0; peer < 3; ++peer) room.session(peer).set_interval(interval);
    room.lan.run_for(milliseconds(10) + 100 * interval);
    const Tick before = room.game(0).tick();
    room.lan.run_for(seconds(1));
    return room.game(0).tick() - before;
  };
  EXPECT_GT(steps_a_second({}), 3000);
  EXPECT_NEAR(steps_a_second(milliseconds(100)), 10, 1);
  EXPECT_NEAR(steps_a_second(milliseconds(10)), 100, 10);
}

TEST(Lockstep, APeerAloneSendsNothingAndRunsAMessageInTheNextStep) {
  Time now{};
  Session session = Session::found({.cryptography = &stand_in_cryptography()}, seconds(1), now);
  ASSERT_TRUE(std::holds_alternative<Entered>(*session.take_event()));
  for (u8 tick = 1; tick < 10; ++tick) {
    session.submit({tick});
    session.finish_step(tick);
    for (session.advance(now); !session.has_event(); session.advance(now)) now = session.deadline();
    EXPECT_THAT(std::get<Step>(*session.take_event()).messages, testing::ElementsAre(Message{0, {tick}}));
  }
  EXPECT_THAT(session.take_packets(), testing::IsEmpty());
  EXPECT_THROW(session.submit(Bytes(max_message_bytes + 1)), std::length_error);
}

TEST(Lockstep, LargeMessagesAreSplitIntoPacketsThatFitAndKeepTheirOrder) {
  TestRoom room(3, bad_link);
  room.add(watcher);
  std::size_t largest = 0;
  room.lan.tap = [&](const auto& /*sender*/, const Packet& packet) {
    largest = std::max(largest, packet.bytes.size());
  };
  for (const std::size_t bytes : {500'000, 10, 70'000, 1200})
    room.game(1).order(room.session(1), bytes, room.lan.now());
  EXPECT_TRUE(room.lan.run_until([&] { return !room.game(1).has_pending_orders(); }, seconds(30)));
  EXPECT_TRUE(room.goes_on());
  EXPECT_THAT(largest, testing::AllOf(testing::Gt(1100), testing::Le(max_packet_bytes)));
}

TEST(Lockstep, ResumesWithEveryoneAfterABlackoutDuringAFloodOfOrders) {
  for (const Duration blackout : {seconds(1), seconds(20)}) {
    TestRoom room(0);
    room.fill(4, {.orders_a_second = 100, .order_bytes = 200});
    room.lan.network.set_conditions({.loss = 1});
    room.lan.run_for(blackout);
    room.lan.network.set_conditions(clean_lan);
    EXPECT_TRUE(room.goes_on(seconds(4)));
    EXPECT_THAT(room.departures(0), testing::IsEmpty());
  }
}

TEST(Lockstep, EveryPeerGetsTheSameVerdictOnAWrongChecksum) {
  TestRoom room(3, bad_link);
  room.add(watcher);
  ASSERT_TRUE(room.settles());
  const Tick tick = room.game(1).tick() + 20;
  room.game(1).habits.wrong_at = tick;
  ASSERT_TRUE(room.goes_on());
  const std::vector<Verdict>& verdicts = room.game(0).record.mismatches;
  ASSERT_EQ(verdicts.size(), 1);
  EXPECT_EQ(verdicts[0].tick, tick);
  EXPECT_EQ(verdicts[0].groups[1].peers, PeerSet{}.set(room.game(1).self()));
  for (const std::size_t peer : {1, 2, 3}) EXPECT_EQ(room.game(peer).record.mismatches, verdicts);
}

TEST(Relaying, EachLinkMayBeCutOneWayOrBothAndIsUsedAgainWhenMended) {
  for (std::size_t way = 0; way < 18; ++way) {
    const std::size_t from = way % 3;
    const std::size_t to = way / 3 % 3;
    if (from == to) continue;
    TestRoom room(3);
    way < 9 ? room.cut(from, to) : room.cut_both_ways(from, to);
    EXPECT_TRUE(room.run_steps(150, seconds(6))) << way;
    EXPECT_TRUE(room.view(to, from).relayed);
    room.lan.network.mend_cuts();
    room.lan.run_for(seconds(1));
    EXPECT_FALSE(room.view(to, from).relayed);
    EXPECT_THAT(room.departures(0), testing::IsEmpty());
  }
}

TEST(Relaying, TurnsAndAgreementsCrossAChainOfPeers) {
  TestRoom room(6);
  for (std::size_t a = 0; a < 6; ++a) {
    for (std::size_t b = a + 2; b < 6; ++b) room.cut_both_ways(a, b);
  }
  EXPECT_TRUE(room.run_steps(300, seconds(15)));
  room.crash(5);
  EXPECT_TRUE(room.goes_on());
  EXPECT_EQ(room.departures(0).size(), 1);
}

TEST(Relaying, PeersThatReachOnlyOneOtherPlayThroughItAndItCannotRetire) {
  TestRoom room(1, bad_link);
  for (std::size_t peer = 1; peer < 5; ++peer) {
    room.add();
    for (std::size_t other = 1; other < peer; ++other) room.cut_both_ways(peer, other);
  }
  ASSERT_TRUE(room.settles());
  room.game(0).habits.plays = false;
  EXPECT_TRUE(room.run_steps(300, seconds(15)));
  EXPECT_TRUE(room.game(0).is_active());
  room.lan.network.mend_cuts();
  EXPECT_TRUE(room.settles());
}

void expect_everyone_names(TestRoom& room, std::size_t culprit, Lag lag, std::initializer_list<std::size_t> viewers) {
  for (const std::size_t viewer : viewers) {
    for (std::size_t subject = 0; subject < 4; ++subject) {
      EXPECT_EQ(room.view(viewer, subject).lag, subject == culprit ? lag : Lag::none) << viewer << " of " << subject;
    }
  }
}

TEST(Lag, EveryPeerNamesASlowOrHungProcessorWithinASecond) {
  for (const Duration work : {milliseconds(60), milliseconds(20'000)}) {
    TestRoom room(4);
    room.add(watcher);
    ASSERT_TRUE(room.settles() && room.goes_on());
    expect_everyone_names(room, 2, Lag::none, {0, 1, 2, 3, 4});
    room.game(2).habits.work = work;
    room.lan.run_for(seconds(1));
    expect_everyone_names(room, 2, Lag::processor, {0, 1, 2, 3, 4});
  }
}

TEST(Lag, EveryPeerNamesALostLinkWithinASecond) {
  TestRoom room(4);
  room.add(watcher);
  ASSERT_TRUE(room.settles() && room.goes_on());
  room.isolate(2);
  room.lan.run_for(seconds(1));
  expect_everyone_names(room, 2, Lag::link, {0, 1, 3, 4});
}

}  // namespace
}  // namespace muster::net::test
