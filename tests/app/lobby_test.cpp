#include <gmock/gmock.h>

#include <set>

#include "app/match/narration.hpp"
#include "app/match/room_view.hpp"
#include "sim/data/error.hpp"
#include "sim/math/random.hpp"
#include "sim/record/snapshot.hpp"
#include "tests/app/simulated_room.hpp"

namespace muster::app::test {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// It has two starts, and hardly compresses.
sim::Map patchy_map(std::string name, sim::i32 side) {
  sim::Map map{.name = std::move(name), .width = side, .height = side, .starts = {{20, 20}, {side - 20, side - 20}}};
  sim::Random random(1);
  for (int tile = 0; tile < side * side; ++tile) map.terrain.push_back(static_cast<sim::Terrain>(random.below(4)));
  return map;
}

/// Ann has opened a lobby of three seats, and Bo has joined it.
class Lobby : public testing::Test {
 protected:
  void settle() { lan.run_for(500ms); }

  SimulatedRoom lan;
  SimulatedPeer& ann = lan.found(small_opening(3), {.name = "Ann"});
  SimulatedPeer& bo = lan.join({.name = "Bo"});
};

TEST_F(Lobby, TheMatchStartsWhenNoSeatIsOpenAndAllAreReady) {
  ann.ask(SetReady{});
  bo.ask(SetReady{});
  settle();
  EXPECT_TRUE(bo.is_in(RoomPhase::lobby));

  ann.ask(SetBot{2, sim::BotLevel::hard});
  settle();
  EXPECT_FALSE(bo.participant.self()->ready);
  bo.ask(EditSeat{.seat = 1, .team = 0, .colour = 0, .start = 4, .handicap = 20});
  bo.ask(SetReady{});
  settle();
  EXPECT_TRUE(bo.is_in(RoomPhase::lobby));

  ann.ask(SetReady{});
  ASSERT_TRUE(lan.run_until([&] { return bo.tick() > 10; }));
  EXPECT_THAT(
      bo.participant.game()->world().setup->seats,
      ElementsAre(sim::SeatSetup{.name = "Ann", .colour = 1}, sim::SeatSetup{.name = "Bo", .start = 4, .handicap = 20},
                  sim::SeatSetup{"Bot 2", 2, 2, 2, sim::BotLevel::hard}));
}

TEST_F(Lobby, OnlyTheLeaderChangesWhatIsNotOnesOwn) {
  const net::Bytes before = pack_room(ann.room());
  for (const Request& request : std::initializer_list<Request>{
           AddSeat{}, RemoveSeat{0}, SetBot{2, sim::BotLevel::easy}, EditSeat{.seat = 0, .team = 5}, Kick{ann.id()},
           ChangeSettings{{.unit_cap = 7}}, SetSpeed{200}, TakeSeat{0}, SetPaused{}}) {
    bo.ask(request);
  }
  settle();
  EXPECT_EQ(pack_room(ann.room()), before);
  EXPECT_THAT(ann.noticed(NoticeKind::refused), IsEmpty());
}

TEST_F(Lobby, AChangeThatCannotBePlayedIsRefusedToItsAuthorAlone) {
  const net::Bytes before = pack_room(bo.room());
  ann.ask(ChangeSettings{{.army = 200'000, .unit_cap = 100}});
  ann.ask(ChangeSettings{{.unit_cap = -1}});
  ann.ask(EditSeat{.seat = 0, .start = 6});
  ann.ask(EditSeat{.seat = 0, .handicap = 100});
  ann.ask(RemoveSeat{3});
  settle();
  EXPECT_EQ(ann.noticed(NoticeKind::refused).size(), 5);
  EXPECT_THAT(bo.noticed(NoticeKind::refused), IsEmpty());
  EXPECT_EQ(pack_room(bo.room()), before);
}

TEST_F(Lobby, ArmiesThatDoNotFitSendEveryoneBackToIt) {
  ann.ask(RemoveSeat{2});
  ann.ask(ChangeSettings{{.army = 100'000, .unit_cap = 100}});
  settle();
  ann.ask(SetReady{});
  bo.ask(SetReady{});
  settle();
  for (const SimulatedPeer* peer : {&ann, &bo}) {
    EXPECT_TRUE(peer->is_in(RoomPhase::lobby));
    EXPECT_EQ(peer->noticed(NoticeKind::refused).size(), 1);
  }
}

TEST_F(Lobby, AMapOfTheSameNameButOtherContentReachesEveryoneAndUnseatsWhoHasNoStart) {
  SimulatedPeer& cy = lan.join({.name = "Cy"});
  const sim::Map map = patchy_map(ann.room().plan.map->name, 400);
  lan.network.set_conditions({.loss = 0.2, .delay = 5ms});
  ann.ask(ChooseMap{std::make_shared<const sim::Map>(map)});
  ASSERT_TRUE(lan.run_until([&] { return cy.room().plan.map->width == map.width; }));
  EXPECT_EQ(cy.seat(), std::nullopt);

  const SimulatedPeer& late = lan.join({.name = "Di"}, Wish::observe);
  for (const SimulatedPeer* peer : {&std::as_const(cy), &late}) EXPECT_TRUE(*peer->room().plan.map == map);

  bo.ask(Observe{});
  EXPECT_TRUE(lan.run_until([&] { return cy.seat() == 1; }));
}

TEST_F(Lobby, RandomStartsAreDistinctAndFollowTheSeed) {
  ann.ask(ChangeSettings{{.unit_cap = 100, .random_starts = true}});
  settle();
  RoomState room = bo.room();
  room.cast = room.claims;
  std::set<sim::u8> first_starts;
  for (room.plan.seed = 0; room.plan.seed < 60; ++room.plan.seed) {
    EXPECT_NO_THROW(sim::validate(room.match_setup()));
    first_starts.insert(room.match_setup().seats[0].start);
  }
  EXPECT_EQ(first_starts.size(), room.plan.map->starts.size());
}

TEST_F(Lobby, AKickedPlayerLosesTheSeatAndCannotReturn) {
  ann.ask(Kick{bo.id()});
  ASSERT_TRUE(lan.run_until([&] { return bo.farewell() == Farewell::Cause::kicked; }));
  settle();
  EXPECT_EQ(ann.room().seat_state(1), SeatState::open);
  EXPECT_EQ(lan.restart(bo, {.name = "Bo"}).farewell(), Farewell::Cause::kicked);
}

TEST_F(Lobby, AGuestThatVanishesFreesItsSeat) {
  bo.computer.frozen = true;
  EXPECT_TRUE(lan.run_until([&] { return ann.room().seat_state(1) == SeatState::open; }));
}

TEST_F(Lobby, ItOutlivesAFounderWhoLeaves) {
  ann.participant.leave({});
  ASSERT_TRUE(lan.run_until([&] { return ann.farewell() && bo.room().members.size() == 1; }));
  EXPECT_EQ(bo.room().leader(), bo.participant.self());
  EXPECT_EQ(lan.join({.name = "Cy"}).seat(), 0);
}

TEST_F(Lobby, AnotherVersionIsRefusedInWordsThatNameBoth) {
  lan.version = version_text();
  const SimulatedPeer& other = lan.join({});
  EXPECT_THAT(narration::farewell({.farewell = other.participant.farewell()}, {}),
              testing::AllOf(testing::HasSubstr("runs test"), testing::HasSubstr(version_text())));
}

TEST_F(Lobby, ChatStaysPlainTextOfABoundedLength) {
  bo.computer.session->submit(pack_message(Chat{Audience::all, "a\x1b\n\xff" + std::string(5000, 'b')}));
  bo.ask(Chat{Audience::all, "你好 {} %s"});
  settle();
  ASSERT_EQ(ann.heard().size(), 2);
  EXPECT_THAT(ann.heard()[0], testing::MatchesRegex("Bo: a[^\x1b\n\xff]*b{200,240}"));
  EXPECT_EQ(ann.heard()[1], "Bo: 你好 {} %s");
}

TEST_F(Lobby, RandomMessagesLeaveEveryPeerWithTheSameValidState) {
  const std::vector<RoomMessage> samples{AddSeat{},
                                         RemoveSeat{1},
                                         SetBot{1, sim::BotLevel::easy},
                                         SetBot{1},
                                         EditSeat{1, 1, 1, 1},
                                         TakeSeat{2},
                                         Observe{},
                                         SetSpeed{50},
                                         PackedSettings{5, 100},
                                         Hello{},
                                         Loaded{1},
                                         PackedMap{{1, 2, 3}},
                                         Orders{{1}}};
  sim::Random random(7);
  for (int round = 0; round < 600; ++round) {
    net::Bytes bytes = pack_message(samples[random.below(static_cast<sim::u32>(samples.size()))]);
    if (bytes.size() > 2)
      bytes[2 + random.below(static_cast<sim::u32>(bytes.size() - 2))] = static_cast<sim::u8>(random.below(6));
    (random.below(3) == 0 ? bo : ann).computer.session->submit(bytes);
    if (round % 10 == 0) lan.run_for(40ms);
  }
  settle();
  EXPECT_EQ(pack_room(unpack_room(pack_room(ann.room()))), pack_room(bo.room()));
}

TEST_F(Lobby, ADamagedStateIsRefusedOrSafeToShow) {
  const net::Bytes whole = pack_room(bo.room());
  std::size_t refused = 0;
  for (std::size_t at = 0; at < 200; ++at) {
    net::Bytes damaged = whole;
    damaged[at] ^= 0x21U;
    try {
      EXPECT_EQ(view_of(unpack_room(damaged), 0).seats.size(), 3);
    } catch (const sim::DataError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, 50);
}

TEST(LobbyDoor, AMapArrivesWholeThoughTheLinkFailsAtAnyPacket) {
  Opening opening = small_opening(2);
  opening.plan.map = std::make_shared<const sim::Map>(patchy_map("Patches", 160));
  for (int fatal = 1, sent = fatal; sent >= fatal; ++fatal) {
    SimulatedRoom lan;
    lan.found(opening, {});
    sent = 0;
    net::Time mended = net::never;
    lan.tap = [&](const net::SimulatedLan::Computer& sender, const net::Packet& /*packet*/) {
      if (sender.index == 0 && ++sent == fatal) mended = lan.now() + 700ms;
      lan.network.set_conditions({.loss = mended != net::never && lan.now() < mended ? 1.0 : 0.0, .delay = 1ms});
    };
    EXPECT_TRUE(*lan.join({}).room().plan.map == *opening.plan.map) << fatal;
  }
}

TEST(LobbyDoor, ItAsksForThePassword) {
  SimulatedRoom lan;
  lan.found(small_opening(2), {.password = "sesame"});
  EXPECT_EQ(lan.join({.password = "barley"}).farewell(), Farewell::Cause::wrong_password);
  EXPECT_EQ(lan.join({.password = "sesame"}).seat(), 1);
}

TEST(LobbyDoor, ItAdmitsSixteenObservers) {
  SimulatedRoom lan;
  const SimulatedPeer& host = lan.found(small_opening(2), {});
  for (std::size_t count = 0; count < max_observers; ++count) lan.join({}, Wish::observe);
  EXPECT_EQ(host.room().observer_count(), max_observers);
  EXPECT_EQ(lan.join({}, Wish::observe).farewell(), Farewell::Cause::full);
  EXPECT_EQ(lan.join({}).seat(), 1);
}

TEST(SavedLobby, PlayersGetTheSeatsWithTheirNamesAndGoOnFromItsTick) {
  Opening opening = small_opening(3);
  opening.plan.seats[2].name = "Bo";
  sim::Simulation simulation(std::make_shared<const sim::Setup>(opening.plan));
  sim::SerialExecutor executor;
  while (simulation.world().tick() < 50) simulation.step({}, executor);
  opening.saved = SavedMoment{50, sim::save_snapshot(simulation.world())};
  opening.seat = 1;

  SimulatedRoom lan;
  SimulatedPeer& ann = lan.found(opening, {.name = "Ann", .autoplay = true});
  const SimulatedPeer& bo = lan.join({.name = "Bo", .autoplay = true});
  EXPECT_EQ(ann.seat(), 1);
  EXPECT_EQ(bo.seat(), 2);
  ann.ask(AddSeat{});
  ann.ask(SetBot{0, sim::BotLevel::easy});
  ASSERT_TRUE(lan.run_until([&] { return bo.tick() > 60; }));
  EXPECT_EQ(bo.checksums.begin()->first.second, 50);
  EXPECT_EQ(ann.noticed(NoticeKind::refused).size(), 1);
}

}  // namespace
}  // namespace muster::app::test
