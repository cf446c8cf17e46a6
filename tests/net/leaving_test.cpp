#include "net/protocol/agreement.hpp"
#include "net/protocol/memory.hpp"
#include "net/protocol/packing.hpp"
#include "net/soak/soak.hpp"
#include "tests/net/rooms.hpp"

namespace muster::net::test {
namespace {

u64 orders_of(TestRoom& room, std::size_t author, std::size_t viewer) {
  return room.game(viewer)
      .record.orders_run[public_key(room.computer(author).identity.key, stand_in_cryptography())[0]];
}

/// Peer 0 gives its only order, which reaches just the peers in `reached`, and crashes.
void crash_with_last_order(TestRoom& room, PeerSet reached) {
  for (std::size_t peer = 1; peer < room.lan.computers.size(); ++peer) {
    if (!reached[peer]) room.cut(0, peer);
  }
  room.game(0).order(room.session(0), 10, room.lan.now());
  room.lan.run_for(milliseconds(45));
  room.crash(0);
}

TEST(Leaving, TheLastOrdersCountIfTheyReachedAnyone) {
  for (u32 subset = 0; subset < 8; ++subset) {
    TestRoom room(0);
    room.fill(4, {.orders_a_second = 0});
    room.lan.run_for(seconds(1));
    crash_with_last_order(room, subset << 1U);
    ASSERT_TRUE(room.goes_on());
    ASSERT_EQ(room.departures(1).size(), 1);
    EXPECT_EQ(room.departures(1)[0].second.cause, Departure::vanished);
    for (const std::size_t peer : {1, 2, 3}) {
      EXPECT_EQ(room.departures(peer), room.departures(1));
      EXPECT_EQ(orders_of(room, 0, peer), subset == 0 ? 0 : 1) << subset;
    }
  }
}

TEST(Leaving, ASecondDeathAtAnyVoteLeavesOneHistory) {
  for (u32 subset = 0; subset < 16; ++subset) {
    for (int fatal_vote = 0; fatal_vote < 8; ++fatal_vote) {
      TestRoom room(0, clean_lan, subset);
      room.drop_after = milliseconds(500);
      room.fill(5, {.orders_a_second = 0});
      room.lan.run_for(seconds(1));
      crash_with_last_order(room, subset << 1U);
      int votes = 0;
      room.lan.on_memory = [&](SimulatedLan::Computer& voter) {
        room.referee.witness(voter.identity.memory);
        if (votes++ == fatal_vote) SimulatedLan::crash(voter);
      };
      ASSERT_TRUE(room.run_steps(20, seconds(10)) && room.settles()) << subset << " " << fatal_vote;
      EXPECT_EQ(room.addresses().size(), 3);
    }
  }
}

TEST(Leaving, TheFirstHolderOfTheLastTurnMayDieAsSoonAsTheCutIsChosen) {
  TestRoom room(0);
  room.fill(5, {.orders_a_second = 0});
  room.lan.run_for(seconds(1));
  // Peer 4 holds the last turn alone until the ballot is open.
  for (const std::size_t peer : {1, 2, 3}) room.cut(4, peer);
  crash_with_last_order(room, PeerSet{}.set(4));
  room.lan.run_for(room.drop_after - milliseconds(100));
  room.lan.network.mend_cuts();
  room.lan.on_memory = [&](SimulatedLan::Computer& voter) {
    const wire::Vote vote = unpack<Memory>(voter.identity.memory)->vote_in(room.game(1).epoch(), 0);
    if (vote.accepted) room.crash(4);
  };
  ASSERT_TRUE(room.goes_on());
  EXPECT_EQ(room.departures(1).size(), 2);
  for (const std::size_t peer : {1, 2, 3}) EXPECT_EQ(orders_of(room, 0, peer), 1);
}

TEST(Leaving, AnEvenSplitPausesBothSidesAndGoesOnWhenMended) {
  TestRoom room(4);
  for (const std::size_t a : {0, 1}) {
    for (const std::size_t b : {2, 3}) room.cut_both_ways(a, b);
  }
  room.lan.run_for(seconds(30));
  for (std::size_t peer = 0; peer < 4; ++peer) {
    EXPECT_TRUE(room.report(peer).lacks_quorum);
    EXPECT_GT(room.report(peer).stalled, seconds(29));
  }
  room.lan.network.mend_cuts();
  EXPECT_TRUE(room.goes_on(seconds(3)));
  EXPECT_THAT(room.departures(0), testing::IsEmpty());
}

TEST(Leaving, AMinorityIsDroppedAndComesBackByItself) {
  for (const bool deaf : {false, true}) {
    TestRoom room(3);
    for (const std::size_t peer : {1, 2}) deaf ? room.cut(peer, 0) : room.cut_both_ways(peer, 0);
    room.lan.run_for(seconds(10));
    EXPECT_TRUE(room.report(0).lacks_quorum);
    EXPECT_EQ(room.departures(1).size(), 1);
    room.lan.network.mend_cuts();
    EXPECT_TRUE(room.settles(seconds(2)));
    EXPECT_EQ(room.game(0).record.entries, 2);
  }
}

TEST(Leaving, PlayResumesSoonAfterACrashOrAQuit) {
  EXPECT_LE(trials::pause_after(trials::Exit::crash, 4, seconds(10), clean_lan, 1), seconds(11));
  EXPECT_LE(trials::pause_after(trials::Exit::quit, 4, seconds(10), clean_lan, 1), milliseconds(300));
  EXPECT_LE(trials::pause_after(trials::Exit::quit, 2, seconds(10), clean_lan, 1), milliseconds(300));
}

TEST(Leaving, AllMayQuitAtOnceAndForgetTheRoom) {
  TestRoom room(5);
  for (std::size_t peer = 0; peer < 5; ++peer) room.session(peer).quit();
  for (std::size_t peer = 0; peer < 5; ++peer) {
    EXPECT_EQ(room.end_of(peer, seconds(1)), Closed::Cause::quit);
    EXPECT_FALSE(recollect(room.computer(peer).identity.memory));
  }
}

TEST(Leaving, AMajorityVotesOutASlowOrASilentPeerBeforeTheTimeout) {
  for (const bool silent : {false, true}) {
    TestRoom room(0);
    room.drop_after = seconds(60);
    room.fill(3);
    room.computer(0).frozen = silent;
    room.game(0).habits.work = seconds(10);
    room.session(1).vote_out(room.game(0).self());
    room.lan.run_for(seconds(2));
    EXPECT_EQ(room.view(2, 0).votes_against.count(), 1);
    EXPECT_THAT(room.departures(1), testing::IsEmpty());
    room.session(2).vote_out(room.game(0).self());
    room.lan.run_for(seconds(1));
    ASSERT_EQ(room.departures(1).size(), 1);
    EXPECT_EQ(room.departures(1)[0].second.cause, Departure::voted_out);
    room.computer(0).frozen = false;
    EXPECT_EQ(room.end_of(0), Closed::Cause::voted_out);
  }
}

TEST(Leaving, APeerWhoseGameHangsGivesUpSoThatEvenOneOtherGoesOn) {
  TestRoom room(2);
  room.game(1).habits.work = seconds(100);
  room.lan.run_for(room.drop_after + seconds(61));
  EXPECT_EQ(room.departures(0).size(), 1);
  EXPECT_EQ(room.end_of(1, seconds(60)), Closed::Cause::hung);
}

TEST(Leaving, APeerWithoutAQuorumMayGoOnAsANewRoomThatOthersCanJoin) {
  TestRoom room(2);
  const RoomId before = room.report(0).room;
  room.session(0).secede();
  room.crash(1);
  EXPECT_FALSE(room.goes_on(seconds(5)));
  room.session(0).secede();
  EXPECT_TRUE(room.goes_on(seconds(3)));
  EXPECT_NE(room.report(0).room, before);
  room.start(room.computer(1), {}, {room.computer(0).address});
  EXPECT_TRUE(room.settles());
}

TEST(ComingBack, OneAgainstOneSurvivesEitherCrashSoonOrLate) {
  for (const std::size_t victim : {0, 1}) {
    for (const Duration away : {seconds(0), seconds(30)}) {
      TestRoom room(0);
      room.drop_after = seconds(10);
      room.fill(2);
      room.lan.run_for(seconds(1));
      room.crash(victim);
      room.lan.run_for(away);
      room.start(room.computer(victim), {}, {});
      EXPECT_TRUE(room.settles(seconds(2)));
      EXPECT_TRUE(room.goes_on());
    }
  }
}

TEST(ComingBack, WithoutItsMemoryAKeyCannotVote) {
  TestRoom room(2);
  room.crash(1);
  room.computer(1).identity.memory.clear();
  room.start(room.computer(1), {}, {room.computer(0).address});
  EXPECT_FALSE(room.settles(seconds(20)));
  EXPECT_TRUE(room.report(0).lacks_quorum);
}

TEST(ComingBack, IsAsQuickInAnOldMatch) {
  for (const Duration age : {seconds(5), seconds(300)}) {
    const trials::Return result = trials::rejoin(400'000, age, clean_lan, 1);
    EXPECT_LT(result.took, seconds(1));
    EXPECT_LT(result.longest_stall_of_others, milliseconds(100));
  }
}

/// Voters that see each other's votes in any order, and disagree wildly on who is alive. Returns all that they decide.
std::vector<wire::Proposal> decisions_in_chaos(u64 seed, Flaw flaw) {
  std::mt19937_64 random(seed);
  const std::size_t count = 3 + random() % 3;
  const PeerSet voters((1U << count) - 1);
  std::vector<Agreement> peers;
  for (const PeerId peer : Each(voters)) peers.emplace_back(1, voters, peer, seconds(1), flaw);
  std::vector<wire::Vote> sent;
  std::vector<wire::Proposal> decisions;
  for (Time now; now < Time{seconds(60)}; now += milliseconds(200)) {
    const std::size_t peer = random() % count;
    for (int tries = 0; tries < 3 && !sent.empty(); ++tries) {
      const wire::Vote& vote = sent[sent.size() - 1 - random() % std::min<std::size_t>(sent.size(), 8)];
      if (peers[peer].is_news(vote)) peers[peer].receive(vote, now);
    }
    const PeerSet silent = PeerSet{}.set(random() % count).reset(peer);
    if (const auto vote = peers[peer].advance({7, voters & ~silent, silent, voters}, now)) sent.push_back(*vote);
    if (const auto decision = peers[peer].decision()) decisions.push_back(*decision);
  }
  return decisions;
}

TEST(Agreement, DecidesOneThingUnlessItForgetsWhatWasAccepted) {
  const auto forks = [](Flaw flaw) {
    int decided = 0;
    int forked = 0;
    for (u64 seed = 0; seed < 300; ++seed) {
      const std::vector<wire::Proposal> decisions = decisions_in_chaos(seed, flaw);
      decided += decisions.empty() ? 0 : 1;
      forked += std::ranges::adjacent_find(decisions, std::not_equal_to{}) != decisions.end() ? 1 : 0;
    }
    EXPECT_GT(decided, 200);
    return forked;
  };
  EXPECT_EQ(forks(Flaw::none), 0);
  EXPECT_GT(forks(Flaw::forget_accepted), 0);
}

class SoakSeeds : public testing::TestWithParam<u64> {};

TEST_P(SoakSeeds, KeepOneHistoryAndRecover) {
  for (u64 seed = GetParam(); seed < GetParam() + 100; ++seed) EXPECT_EQ(soak(seed).fault, std::nullopt) << seed;
}
INSTANTIATE_TEST_SUITE_P(From, SoakSeeds, testing::Values(1, 101, 201));

TEST(SoakTest, TheLastPeerGoesOnThoughTheOthersDieWhileTellingItHowAnEpochEnded) {
  EXPECT_EQ(soak(2536).fault, std::nullopt);
}

TEST(SoakTest, APeerKnowsThatItLacksAQuorumWhenThoseWhoCameBackToVoteHaveGoneAgain) {
  EXPECT_EQ(soak(7823).fault, std::nullopt);
}

TEST(SoakTest, NoticesABrokenRule) {
  for (const Flaw flaw : {Flaw::lowest_turn, Flaw::no_quorum, Flaw::no_freeze}) {
    u64 seed = 1;
    while (seed < 100 && !soak(seed, flaw).fault.value_or("").starts_with("two ")) ++seed;
    EXPECT_LT(seed, 100);
  }
}

}  // namespace
}  // namespace muster::net::test
