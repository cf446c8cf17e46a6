#include <gmock/gmock.h>

#include "app/bench/bot_soak.hpp"
#include "tests/app/simulated_room.hpp"

namespace muster::app::test {
namespace {

PeerOptions desync_player(sim::Flaw flaw = {}) { return {.autoplay = true, .flaw = std::move(flaw)}; }

/// As on a build that computes those ticks differently.
sim::Flaw wrong_at(sim::Tick first, sim::Tick last) {
  return [=](sim::World& world, std::string_view phase, sim::Executor&) {
    if (phase == "economy" && world.tick() >= first && world.tick() <= last) ++world.seats.ore[0];
  };
}

std::vector<Desync> desyncs_of(const SimulatedPeer& peer) {
  std::vector<Desync> desyncs;
  for (const auto& detail : peer.participant.game()->sync_status().desyncs) desyncs.push_back(detail->desync);
  return desyncs;
}

TEST(RoomDesync, AFaultDuringADropIsNamedAndHealed) {
  SimulatedRoom room;
  SimulatedPeer& host = room.found(small_opening(3), desync_player());
  SimulatedPeer& odd = room.join(desync_player());
  SimulatedPeer& leaver = room.join(desync_player());
  ASSERT_TRUE(room.run_until([&] { return host.tick() >= 20; }));
  const sim::Tick tick = odd.participant.game()->world().tick() + 1;
  odd.ask(InjectFault{});
  SimulatedRoom::crash(leaver.computer);
  ASSERT_TRUE(room.run_until([&] { return host.tick() >= 60; }));
  ASSERT_EQ(desyncs_of(host).size(), 1U);
  const Desync desync = desyncs_of(host)[0];
  EXPECT_EQ(std::tie(desync.tick, desync.seats, desync.field), std::tuple(tick, std::vector<sim::Seat>{1}, "health"));
}

TEST(RoomDesync, APeerThatKeepsDivergingIsRemovedAndTheRestPlayOn) {
  SimulatedRoom room;
  SimulatedPeer& odd = room.found(small_opening(3), desync_player(wrong_at(10, 1000)));
  SimulatedPeer& sound = room.join(desync_player());
  room.join(desync_player());
  ASSERT_TRUE(room.run_until([&] { return sound.tick() >= 150; }));
  EXPECT_EQ(odd.farewell(), Farewell::Cause::diverged);
  ASSERT_EQ(desyncs_of(sound).size(), Healer::max_strikes);
  EXPECT_FALSE(desyncs_of(sound).back().healed);
}

TEST(RoomDesync, AnObserverOnAnotherBuildReloadsAndHoldsNobody) {
  SimulatedRoom room;
  room.forks = true;
  SimulatedPeer& host = room.found(small_opening(2), desync_player());
  room.join(desync_player());
  SimulatedPeer& observer = room.join(desync_player(wrong_at(40, 40)), Wish::observe);
  ASSERT_TRUE(room.run_until([&] { return observer.tick() >= 120; }));
  EXPECT_TRUE(desyncs_of(host).empty());
  ASSERT_FALSE(desyncs_of(observer).empty());
  EXPECT_EQ(desyncs_of(observer)[0].tick, 40U);
  EXPECT_FALSE(observer.participant.game()->astray());
  const auto [at, checksum] = *observer.checksums.rbegin();
  EXPECT_EQ(host.checksums.at(at), checksum);
}

TEST(RoomDesync, SomeoneMayJoinAtAnyMomentOfAHeal) {
  int entered_while_healing = 0;
  for (sim::Tick tick = 10; tick < 40; tick += 4) {
    SimulatedRoom room({.delay = 40ms});
    SimulatedPeer& host = room.found(small_opening(3), desync_player(wrong_at(30, 30)));
    room.join(desync_player());
    room.join(desync_player());
    ASSERT_TRUE(room.run_until(
        [&] { return host.participant.game() != nullptr && host.participant.game()->world().tick() >= tick; }));
    SimulatedPeer& newcomer = room.join(desync_player(), Wish::observe);
    ASSERT_TRUE(room.run_until([&] { return newcomer.tick() >= 70; }));
    EXPECT_EQ(desyncs_of(host).size(), 1U);
    // A state that comes before the heal has an earlier confirmed tick.
    if (newcomer.checksums.begin()->first.second == 29 && desyncs_of(newcomer).size() == 1) ++entered_while_healing;
  }
  EXPECT_GT(entered_while_healing, 0);
}

TEST(BotSoak, WholeGamesWithPlantedFaultsEndInOneHistory) {
  std::size_t desyncs = 0;
  for (const net::u64 seed : {13, 15, 24}) {
    const BotSoakResult result = soak_bots(seed);
    EXPECT_EQ(result.fault, std::nullopt) << seed;
    desyncs += result.desyncs;
  }
  EXPECT_GT(desyncs, 2U);
}

}  // namespace
}  // namespace muster::app::test
