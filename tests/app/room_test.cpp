#include <gmock/gmock.h>

#include "app/files/data_folder.hpp"
#include "app/files/saves.hpp"
#include "app/match/room_view.hpp"
#include "tests/app/process.hpp"
#include "tests/app/simulated_room.hpp"

namespace muster::app::test {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::IsEmpty;

/// Ready by itself, but it gives no orders.
PeerOptions idle(std::string name) { return {.name = std::move(name), .ticks = 1'000'000}; }

sim::u64 commands_run(const SimulatedPeer& peer) { return peer.participant.game()->confirmed()->commands; }

Opening two_against_two() {
  Opening opening = small_opening(3, 1);
  opening.plan.seats[1].team = 0;
  opening.plan.seats[3].team = 2;
  return opening;
}

/// Ann and Bo play against Cy and a bot, which Ann runs.
class RunningMatch : public testing::Test {
 protected:
  RunningMatch() {
    for (SimulatedPeer* peer : {&ann, &bo, &cy}) peer->ask(SetReady{});
    EXPECT_TRUE(lan.run_until([&] { return cy.tick() > 20; }));
  }

  /// Ticks of the next `time`.
  sim::Tick pace(net::Duration time) {
    const sim::Tick before = cy.tick();
    lan.run_for(time);
    return cy.tick() - before;
  }

  SimulatedRoom lan;
  SimulatedPeer& ann = lan.found(two_against_two(), {.name = "Ann"});
  SimulatedPeer& bo = lan.join({.name = "Bo"});
  SimulatedPeer& cy = lan.join({.name = "Cy"});
};

TEST_F(RunningMatch, TeamChatAndPingsReachTheTeamAlone) {
  SimulatedPeer& watcher = lan.join({.name = "Di"}, Wish::observe);
  ann.ask(Chat{Audience::team, "left flank"});
  ann.ask(Ping{{{5}, {5}}});
  ann.ask(Ping{{{-5}, {5}}});
  ann.ask(Chat{Audience::all, "good luck"});
  watcher.ask(Chat{Audience::team, "dull"});
  lan.run_for(1s);
  EXPECT_THAT(bo.heard(), ElementsAre("Ann: left flank", "Ann pings", "Ann: good luck"));
  EXPECT_THAT(cy.heard(), ElementsAre("Ann: good luck"));
  EXPECT_THAT(watcher.heard(), testing::UnorderedElementsAre("Ann: good luck", "Di: dull"));
}

TEST_F(RunningMatch, AFloodOfChatIsCutShort) {
  for (int line = 0; line < 1000; ++line) bo.ask(Chat{Audience::all, "spam"});
  lan.run_for(1s);
  EXPECT_EQ(cy.heard().size(), 10);
  bo.ask(Chat{Audience::all, "sorry"});
  lan.run_for(1s);
  EXPECT_EQ(cy.heard().back(), "Bo: sorry");
}

TEST_F(RunningMatch, ABlackoutDuringAFloodOfOrdersLosesNone) {
  ann.order(3, sim::Surrender{});
  lan.run_for(1s);
  const sim::u64 before = commands_run(cy);
  for (int round = 0; round < 100; ++round) {
    lan.network.set_conditions({.loss = round >= 20 && round < 70 ? 1.0 : 0.0, .delay = 1ms});
    for (int order = 0; order < 20; ++order) {
      for (SimulatedPeer* peer : {&ann, &bo, &cy}) peer->order(*peer->seat(), sim::GiveOre{0, 1});
    }
    lan.run_for(30ms);
  }
  lan.run_for(2s);
  EXPECT_EQ(commands_run(cy) - before, 6000);
}

TEST_F(RunningMatch, APeerCommandsOnlyItsOwnSeatAndTheBotsThatItRuns) {
  SimulatedPeer& watcher = lan.join({}, Wish::observe);
  for (const sim::Seat seat : std::initializer_list<sim::Seat>{0, 2, 3, 4, 200}) bo.order(seat, sim::Surrender{});
  for (const sim::Seat seat : std::initializer_list<sim::Seat>{1, 2}) ann.order(seat, sim::Surrender{});
  watcher.order(0, sim::Surrender{});
  lan.run_for(1s);
  EXPECT_EQ(cy.room().beaten, 0);
  bo.order(1, sim::Surrender{});
  ann.order(3, sim::Surrender{});
  lan.run_for(1s);
  EXPECT_EQ(cy.room().beaten, 0b1010);
}

TEST_F(RunningMatch, AnyPlayerResumesAPauseAndOrdersWaitThroughIt) {
  bo.ask(SetPaused{});
  lan.run_for(1s);
  bo.order(1, sim::Surrender{});
  EXPECT_EQ(pace(1s), 0);
  SimulatedPeer& watcher = lan.join({}, Wish::observe);
  EXPECT_EQ(view_of(watcher.room(), watcher.id()).paused_by, "Bo");

  cy.ask(SetPaused{false});
  EXPECT_TRUE(lan.run_until([&] { return watcher.room().beaten == 0b10; }));
  watcher.ask(SetPaused{});
  bo.ask(SetPaused{});
  watcher.ask(SetSpeed{25});
  EXPECT_NEAR(pace(2s), 60, 3);
}

TEST_F(RunningMatch, APauseEndsWhenItsAuthorLeaves) {
  bo.ask(SetPaused{});
  lan.run_for(500ms);
  bo.participant.leave({});
  EXPECT_GT(pace(1s), 15);
}

TEST_F(RunningMatch, ItsSpeedIsSetThroughTheStream) {
  bo.ask(SetSpeed{200});
  bo.ask(SetSpeed{0});
  lan.run_for(1s);
  EXPECT_NEAR(pace(2s), 120, 6);
}

TEST_F(RunningMatch, AFrozenObserverOrBeatenPlayerHasNoEffect) {
  SimulatedPeer& watcher = lan.join({}, Wish::observe);
  bo.order(1, sim::Surrender{});
  ASSERT_TRUE(lan.run_until([&] { return !bo.participant.self()->active; }));
  watcher.computer.frozen = bo.computer.frozen = true;
  EXPECT_NEAR(pace(60s), 1800, 6);

  watcher.computer.frozen = bo.computer.frozen = false;
  const sim::Tick thawed_at = cy.tick();
  EXPECT_TRUE(lan.run_until([&] { return watcher.tick() > thawed_at && bo.tick() > thawed_at; }));
}

TEST_F(RunningMatch, AHungPeerIsNamedWithinASecondAndCanBeVotedOut) {
  const MemberId slow = bo.id();
  bo.hung = true;
  const auto blamed = [&](const SimulatedPeer& viewer) {
    RoomView view = view_of(viewer.room(), viewer.id());
    add_report(view, lan.report(viewer.computer));
    return std::ranges::find(view.members, slow, &MemberView::id)->lag == Lag::processor;
  };
  EXPECT_TRUE(lan.run_until([&] { return blamed(ann) && blamed(cy); }, 1s));
  ann.ask(VoteOut{slow});
  lan.run_for(3s);
  EXPECT_EQ(pace(1s), 0);
  cy.ask(VoteOut{slow});
  EXPECT_GT(pace(1s), 15);
  EXPECT_THAT(cy.noticed(NoticeKind::voted_out), ElementsAre("Bo"));
  EXPECT_EQ(cy.room().seat_state(1), SeatState::minded);
}

TEST_F(RunningMatch, AHungPeerIsDroppedInTheEndWithoutAVote) {
  bo.hung = true;
  EXPECT_TRUE(lan.run_until([&] { return cy.room().seat_state(1) == SeatState::minded; }, 70s));
}

TEST_F(RunningMatch, ASeatWaitsForItsKeyAndNotForItsName) {
  bo.computer.frozen = true;
  ASSERT_TRUE(lan.run_until([&] { return cy.room().seat_state(1) == SeatState::minded; }));
  const SimulatedPeer& namesake = lan.join({.name = "Bo", .headless = true});
  EXPECT_EQ(namesake.seat(), 3);
  const SimulatedPeer& another = lan.join({.name = "Bo", .headless = true});
  EXPECT_TRUE(lan.run_until([&] { return another.farewell() == Farewell::Cause::full; }));

  const net::Time restarted = lan.now();
  SimulatedPeer& back = lan.restart(bo, {.name = "Bodo"});
  ASSERT_TRUE(lan.run_until([&] { return back.plays() && namesake.plays(); }));
  EXPECT_LT(lan.now() - restarted, 3s);
  back.order(1, sim::Surrender{});
  EXPECT_TRUE(lan.run_until([&] { return cy.room().beaten == 0b10; }));
  EXPECT_THAT(cy.noticed(NoticeKind::returned), ElementsAre("Bodo"));
  EXPECT_THAT(cy.noticed(NoticeKind::took_seat), ElementsAre("Bo"));
}

TEST_F(RunningMatch, AnObserverTakesOnlyABotsSeat) {
  SimulatedPeer& watcher = lan.join({}, Wish::observe);
  watcher.ask(TakeSeat{0});
  watcher.ask(TakeSeat{3});
  ASSERT_TRUE(lan.run_until([&] { return watcher.plays(); }));
  EXPECT_EQ(watcher.seat(), 3);
  lan.run_for(1s);
  const sim::u64 commands = commands_run(cy);
  lan.run_for(10s);
  EXPECT_EQ(commands_run(cy), commands);
}

TEST_F(RunningMatch, ANewcomerGetsAllTheOrdersOfALongPause) {
  const sim::u64 before = commands_run(cy);
  bo.ask(SetPaused{});
  const std::vector<sim::SeatCommand> orders(20'000, {1, sim::SetStance{}});
  bo.computer.session->submit(pack_orders(orders));
  ASSERT_TRUE(lan.run_until([&] { return cy.room().orders.size() >= orders.size(); }));
  const SimulatedPeer& watcher = lan.join({}, Wish::observe);
  ASSERT_TRUE(watcher.is_in(RoomPhase::playing));
  bo.ask(SetPaused{false});
  lan.run_for(1s);
  EXPECT_GE(commands_run(watcher), before + orders.size());
}

TEST(Latecomer, ItsAutosaveHasItsSeat) {
  const TempFolder folder;
  SimulatedRoom lan;
  const SimulatedPeer& ann = lan.found(small_opening(1, 1), idle("Ann"));
  ASSERT_TRUE(lan.run_until([&] { return ann.tick() > 5; }));
  const SimulatedPeer& late = lan.join({.ticks = 3970, .data_dir = folder / "data"});
  ASSERT_TRUE(lan.run_until([&] { return late.farewell() == Farewell::Cause::finished; }, 150s));
  EXPECT_EQ(load_match(saves_folder(folder / "data") / "autosave-1.save").seat, 1);
}

TEST_F(RunningMatch, APeerThatWasDroppedComesBackByItself) {
  bo.computer.frozen = true;
  lan.run_for(5s);
  bo.computer.frozen = false;
  const sim::Tick thawed_at = cy.tick();
  ASSERT_TRUE(lan.run_until([&] { return bo.plays() && bo.tick() > thawed_at + 30; }));
  EXPECT_EQ(bo.noticed(NoticeKind::reconnected).size(), 1);
}

TEST_F(RunningMatch, AMinorityWaitsAndMayGoOnAlone) {
  lan.forks = true;
  ann.computer.frozen = bo.computer.frozen = true;
  ASSERT_TRUE(lan.run_until([&] { return lan.report(cy.computer).lacks_quorum; }));
  EXPECT_EQ(pace(3s), 0);
  cy.ask(GoOnAlone{});
  EXPECT_GT(pace(2s), 45);
  EXPECT_EQ(cy.room().seat_state(0), SeatState::minded);
  const SimulatedPeer& back = lan.restart(bo, {.name = "Bo"});
  EXPECT_TRUE(lan.run_until([&] { return back.plays(); }));
}

TEST_F(RunningMatch, EveryoneReturnsToTheLobbyForARematch) {
  const sim::u64 first_seed = cy.room().plan.seed;
  ann.order(0, sim::Surrender{});
  bo.order(1, sim::Surrender{});
  ASSERT_TRUE(lan.run_until([&] { return ann.is_in(RoomPhase::lobby) && bo.is_in(RoomPhase::lobby); }));
  lan.run_for(1s);
  for (SimulatedPeer* peer : {&ann, &bo, &cy}) {
    EXPECT_EQ(peer->participant.summary().winner, 2);
    EXPECT_EQ(peer->participant.summary().checksum, cy.participant.summary().checksum);
    peer->ask(SetReady{});
  }
  EXPECT_EQ(std::ranges::count(cy.room().members, true, &Member::active), 1);
  ASSERT_TRUE(lan.run_until([&] { return ann.plays() && ann.tick() > 20; }));
  EXPECT_EQ(ann.room().round, 2);
  EXPECT_NE(ann.participant.game()->world().setup->seed, first_seed);
}

TEST(Departures, TheBotsOutliveACreatorWhoIsKilledAtAnyTick) {
  for (sim::u32 seed = 1; seed <= 4; ++seed) {
    SCOPED_TRACE(seed);
    SimulatedRoom lan({.loss = 0.1, .duplication = 0.05, .delay = 5ms, .jitter = 20ms}, seed);
    Opening opening = small_opening(3, 1);
    opening.plan.mode = sim::Mode::battle;
    opening.plan.army_size = 6;
    SimulatedPeer& creator = lan.found(opening, {.name = "Ann", .ticks = 250});
    const SimulatedPeer& bo = lan.join({.ticks = 250});
    const SimulatedPeer& cy = lan.join({.ticks = 250});
    ASSERT_TRUE(lan.run_until([&] { return bo.plays() && creator.tick() >= seed * seed * 5 - 5; }));
    creator.computer.frozen = true;
    ASSERT_TRUE(lan.run_until([&] { return !bo.noticed(NoticeKind::vanished).empty() && bo.tick() > 0; }));
    const sim::u64 commands = commands_run(bo);
    ASSERT_TRUE(lan.run_until([&] { return bo.farewell() && cy.farewell(); }));

    const Summary& summary = bo.participant.summary();
    EXPECT_EQ(bo.farewell(), Farewell::Cause::finished);
    EXPECT_EQ(summary.checksum, cy.participant.summary().checksum);
    EXPECT_GT(summary.commands, commands);
    ASSERT_EQ(summary.left.size(), 1);
    EXPECT_EQ(summary.left[0].seat, 0);
    EXPECT_EQ(summary.left[0].tick, cy.participant.summary().left.at(0).tick);
  }
}

TEST(Departures, ADuelSurvivesEitherPlayersCrashAndReturn) {
  SimulatedRoom lan;
  std::array players{&lan.found(small_opening(2), idle("Ann")), &lan.join(idle("Bo"))};
  for (const sim::Seat crashing : std::initializer_list<sim::Seat>{0, 1, 0}) {
    const SimulatedPeer& other = *players[1 - crashing];
    const sim::Tick tick = other.tick();
    ASSERT_TRUE(lan.run_until([&] { return players[crashing]->plays() && other.plays() && other.tick() > tick + 20; }));
    players[crashing]->computer.frozen = true;
    lan.run_for(4s);
    players[crashing] = &lan.restart(*players[crashing], idle(""));
    EXPECT_EQ(players[crashing]->seat(), crashing);
  }
  lan.run_for(10s);
  EXPECT_THAT(players[1]->noticed(NoticeKind::returned), Contains("Ann"));
  EXPECT_EQ(commands_run(*players[1]), 0);
}

TEST(Departures, ComingBackTakesNoLongerLateInAMatch) {
  SimulatedRoom lan;
  const SimulatedPeer& ann = lan.found(small_opening(2), idle("Ann"));
  const SimulatedPeer* bo = &lan.join(idle("Bo"));
  const auto come_back_at = [&](sim::Tick tick) {
    EXPECT_TRUE(lan.run_until([&] { return ann.tick() >= tick; }, 600s));
    SimulatedRoom::crash(bo->computer);
    lan.run_for(3s);
    const net::Time restarted = lan.now();
    const sim::u64 bytes_before = ann.computer.bytes_to[1];
    bo = &lan.restart(*bo, idle("Bo"));
    EXPECT_TRUE(lan.run_until([&] { return bo->plays(); }));
    EXPECT_LT(lan.now() - restarted, 1s);
    return ann.computer.bytes_to[1] - bytes_before;
  };
  const sim::u64 early = come_back_at(300);
  EXPECT_LT(come_back_at(15'000), early * 3 / 2);
}

TEST(Departures, ANewcomerGetsInThoughItsSenderDiesAtAnyPacket) {
  // The third tells it where the other peers are.
  for (int fatal = 4, sent = fatal; sent >= fatal; fatal += 2) {
    SCOPED_TRACE(fatal);
    SimulatedRoom lan;
    SimulatedPeer& ann = lan.found(small_opening(3, 1), idle("Ann"));
    lan.join(idle("Bo"));
    const SimulatedPeer& cy = lan.join(idle("Cy"));
    ASSERT_TRUE(lan.run_until([&] { return cy.tick() > 5; }));
    sent = 0;
    lan.tap = [&](const net::SimulatedLan::Computer& sender, const net::Packet& packet) {
      if (sender.index != 0 || packet.remote != lan.computers.back().address || ++sent != fatal) return;
      for (const auto& other : lan.computers) lan.cut(sender, other);
      ann.computer.frozen = true;
    };
    const SimulatedPeer& late = lan.join(idle("Di"));
    EXPECT_TRUE(lan.run_until([&] { return late.plays(); }));
    EXPECT_EQ(late.farewell(), std::nullopt);
  }
}

TEST(Departures, ARoomPlaysOnWithAnyLinkCutFromTheLobbyOn) {
  for (std::size_t cut = 0; cut < 9; ++cut) {
    SCOPED_TRACE(cut);
    SimulatedRoom lan;
    const std::array peers{&lan.found(small_opening(3), {}), &lan.join({}), &lan.join({})};
    lan.run_for(1s);
    const auto& [one, other] = std::tie(peers[cut % 3]->computer, peers[(cut + 1) % 3]->computer);
    if (cut / 3 != 0) lan.cut(one, other);
    if (cut / 3 != 1) lan.cut(other, one);
    lan.run_for(5s);
    for (SimulatedPeer* peer : peers) peer->ask(SetReady{});
    ASSERT_TRUE(lan.run_until([&] { return peers[0]->tick() > 150; }, 8s));
    for (const SimulatedPeer* peer : peers) EXPECT_TRUE(peer->plays());
    EXPECT_THAT(peers[0]->noticed(NoticeKind::vanished), IsEmpty());
  }
}

TEST(Departures, TheLastPlayerKeepsTheRoomWhenTheOthersExitTogether) {
  for (sim::u32 seed = 0; seed < 40; ++seed) {
    SCOPED_TRACE(seed);
    SimulatedRoom lan({.loss = seed < 20 ? 0 : 0.1, .delay = 1ms, .jitter = seed * 1ms}, seed);
    SimulatedPeer& ann = lan.found(small_opening(3), {.headless = true});
    SimulatedPeer& bo = lan.join({.headless = true});
    SimulatedPeer& cy = lan.join({});
    ASSERT_TRUE(lan.run_until([&] { return cy.plays(); }));
    SimulatedPeer& first_beaten = seed % 2 == 0 ? cy : bo;
    first_beaten.order(*first_beaten.seat(), sim::Surrender{});
    lan.run_for(seed % 4 < 2 ? 1s : 0s);
    ann.order(0, sim::Surrender{});
    lan.run_for(10s);
    EXPECT_EQ(ann.farewell(), Farewell::Cause::finished);
    EXPECT_EQ(cy.farewell(), std::nullopt);
    EXPECT_EQ(cy.room().members.size(), 1);
  }
}

TEST(Departures, PeersLeaveAtTheirOwnLastTicks) {
  SimulatedRoom lan;
  const SimulatedPeer& first = lan.found(small_opening(2), {.autoplay = true, .ticks = 30});
  const SimulatedPeer& watcher = lan.join({.ticks = 90}, Wish::observe);
  const SimulatedPeer& second = lan.join({.ticks = 90});
  ASSERT_TRUE(lan.run_until([&] { return first.farewell() && second.farewell() && watcher.farewell(); }));
  EXPECT_EQ(first.participant.summary().ticks, 30);
  EXPECT_THAT(first.participant.summary().left, IsEmpty());
  for (const SimulatedPeer* peer : {&second, &watcher}) {
    const Summary& summary = peer->participant.summary();
    EXPECT_EQ(peer->farewell(), Farewell::Cause::finished);
    EXPECT_EQ(summary.ticks, 90);
    EXPECT_THAT(summary.left, ElementsAre(testing::Field(&Departure::tick, testing::Gt(30))));
  }
}

TEST(Loading, APeerThatHangsBeforeTheMatchGetsABotAndItsSeatWhenItWakes) {
  for (const RoomPhase phase : {RoomPhase::lobby, RoomPhase::loading}) {
    SimulatedRoom lan;
    const SimulatedPeer& ann = lan.found(small_opening(3), idle("Ann"));
    SimulatedPeer& bo = lan.join(idle("Bo"));
    bo.hangs_in = phase;
    lan.join(idle("Cy"));
    ASSERT_TRUE(lan.run_until([&] { return ann.tick() > 210; }, 40s));
    EXPECT_GT(commands_run(ann), 0);
    bo.hung = false;
    EXPECT_TRUE(lan.run_until([&] { return bo.plays() && bo.tick() > 240; }));
    EXPECT_THAT(ann.noticed(NoticeKind::returned), ElementsAre("Bo"));
  }
}

TEST(Server, ItHoldsMatchAfterMatchAndItsFirstPlayerLeads) {
  SimulatedRoom lan;
  const SimulatedPeer& server = lan.found(small_opening(2), {.headless = true}, Wish::serve);
  for (const sim::u32 round : {1, 2}) {
    SimulatedPeer& first = lan.join({.name = "Ann"});
    first.ask(ChangeSettings{{.unit_cap = 77}});
    lan.run_for(500ms);
    const SimulatedPeer& second = lan.join({.ticks = 40});
    ASSERT_TRUE(lan.run_until([&] { return second.farewell() == Farewell::Cause::finished; }));
    EXPECT_EQ(server.room().round, round);
    EXPECT_EQ(server.room().plan.unit_cap, 77);
    EXPECT_EQ(server.seat(), std::nullopt);
    first.participant.leave({});
    ASSERT_TRUE(lan.run_until([&] { return server.is_in(RoomPhase::lobby); }, 2s));
  }
}

TEST(Server, ItKeepsAMatchForAMinuteAfterItsLastPlayerHasVanished) {
  SimulatedRoom lan;
  const SimulatedPeer& server = lan.found(small_opening(2), {.headless = true}, Wish::serve);
  SimulatedPeer& ann = lan.join({});
  SimulatedPeer& bo = lan.join({});
  ASSERT_TRUE(lan.run_until([&] { return bo.tick() > 5; }));
  SimulatedRoom::crash(ann.computer);
  lan.run_for(3s);
  bo.participant.leave({});
  lan.run_for(50s);
  EXPECT_TRUE(server.is_in(RoomPhase::playing));
  EXPECT_TRUE(lan.run_until([&] { return server.is_in(RoomPhase::lobby); }, 10s));
}

TEST(Server, ItRelaysForPlayersWhoCannotReachEachOtherAndOutvotesACrash) {
  SimulatedRoom lan;
  const SimulatedPeer& server = lan.found(small_opening(2), {.headless = true}, Wish::serve);
  SimulatedPeer& ann = lan.join({.autoplay = true});
  const SimulatedPeer& bo = lan.join({.autoplay = true});
  lan.cut_both_ways(ann.computer, bo.computer);
  ASSERT_TRUE(lan.run_until([&] { return bo.tick() > 90; }, 6s));

  ann.computer.frozen = true;
  ASSERT_TRUE(lan.run_until([&] { return bo.tick() > 200; }));
  EXPECT_THAT(server.noticed(NoticeKind::vanished), Contains("Player 0"));
}

}  // namespace
}  // namespace muster::app::test
