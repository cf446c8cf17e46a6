#include "app/match/match.hpp"

#include <gmock/gmock.h>

#include <csignal>
#include <set>

#include "app/files/saves.hpp"
#include "app/match/keys.hpp"
#include "app/match/order_desk.hpp"
#include "sim/record/checksum.hpp"

#include "tests/app/process.hpp"

namespace muster::app::test {
namespace {

class MatchTest : public testing::Test {
 protected:
  PeerOptions options(double speed) const {
    return {.speed = speed, .data_dir = folder_ / "data", .network_interface = "lo"};
  }
  PeerOptions headless(double speed, sim::Tick ticks) const {
    PeerOptions made = options(speed);
    made.headless = true;
    made.ticks = ticks;
    return made;
  }
  static std::string address_of(Match& host) { return "127.0.0.1:" + std::to_string(*host.room()->view().port); }
  static bool reaches_tick(Match& match, sim::Tick tick) {
    return eventually([&] { return match.frame().world && match.frame().world->tick() >= tick; });
  }

 private:
  TempFolder folder_;
};

TEST_F(MatchTest, AWindowThatHoldsAFrameNeitherStallsTheMatchNorSeesItChange) {
  const auto match = start_match(Solo{}, options(10));
  ASSERT_TRUE(reaches_tick(*match, 1));
  const Frame held = match->frame();
  const sim::u64 checksum = sim::checksum(*held.world);
  std::set<const sim::World*> worlds;
  ASSERT_TRUE(eventually([&] {
    const Frame frame = match->frame();
    worlds.insert(frame.world.get());
    return frame.world->tick() > held.world->tick() + 60;
  }));
  EXPECT_EQ(sim::checksum(*held.world), checksum);
  EXPECT_LE(worlds.size(), 4);
  EXPECT_EQ(match->status().stage, Stage::running);
  EXPECT_THAT(match->diagnostics().phases, testing::Contains(testing::Field(&PhaseTime::name, "checksum")));
  match->leave();
  EXPECT_EQ(match->finish().ending, Ending::left);
}

TEST_F(MatchTest, AGuestsCommandRunsOnBothPeersAndTheyMeetAgainInTheLobby) {
  const auto host = start_match(Host{.port = 0}, options(10));
  const auto guest = start_match(Join{address_of(*host)}, options(10));
  const auto in_lobby = [](Match& match) { return match.room()->view().phase == RoomPhase::lobby; };
  const auto start = [&] {
    ASSERT_TRUE(eventually([&] { return in_lobby(*host) && in_lobby(*guest); }));
    for (Match* match : {host.get(), guest.get()}) match->room()->ask(SetReady{});
  };
  start();
  ASSERT_TRUE(reaches_tick(*guest, 10));
  const Status status = guest->status();
  EXPECT_EQ(status.local_seat, 1);
  ASSERT_EQ(status.peers.size(), 2);
  EXPECT_EQ(status.peers[0].name, "Player 0");
  EXPECT_TRUE(status.peers[0].round_trip);

  guest->issue({sim::Surrender{}});
  ASSERT_TRUE(eventually([&] { return in_lobby(*host) && in_lobby(*guest); }));
  for (Match* match : {host.get(), guest.get()}) {
    EXPECT_EQ(match->frame().world->winner(), 0);
    EXPECT_THAT(match->status().message, testing::HasSubstr("Team 0 won"));
    std::vector<sim::Event> events;
    match->take_events(events);
    EXPECT_THAT(events, testing::Contains(testing::Field(&sim::Event::kind, sim::EventKind::defeated)));
  }

  const Frame last = guest->frame();
  start();
  EXPECT_TRUE(eventually([&] { return guest->frame().world->setup != last.world->setup; }));
  host->issue({sim::Surrender{}});
  ASSERT_TRUE(eventually([&] { return in_lobby(*host) && in_lobby(*guest); }));
  for (Match* match : {host.get(), guest.get()}) match->leave();
  EXPECT_TRUE(host->finish().shown_latency);
  EXPECT_FALSE(guest->finish().order_latency) << "the guest gave no order in the last match";
}

TEST_F(MatchTest, AWindowThatNeverLooksHoldsUpNobody) {
  PeerOptions blocked = options(30);
  blocked.autoplay = true;
  const auto host = start_match(Host{.port = 0}, blocked);
  // Thirty seconds of the game.
  const auto guest = start_match(Join{address_of(*host)}, headless(30, 900));
  EXPECT_EQ(guest->finish().ticks, 900);
}

TEST_F(MatchTest, APeerWithNoWindowAndNoQuorumSavesAndGivesUp) {
  PeerOptions impatient = headless(1, 100'000);
  impatient.patience = {};
  const auto host = start_match(Host{.port = 0, .drop_after = std::chrono::seconds(1)}, impatient);
  Process guest({"join", address_of(*host), "--headless"});
  ASSERT_TRUE(eventually([&] { return host->diagnostics().checksums.size() > 5; }));
  guest.signal(SIGKILL);
  EXPECT_EQ(host->finish().ending, Ending::network_failure);
  const Farewell farewell = *host->room()->view().farewell;
  EXPECT_EQ(farewell.cause, Farewell::Cause::no_quorum);
  EXPECT_GE(load_match(farewell.detail).state.globals.tick[0], 5);
}

TEST_F(MatchTest, CopiesThatShareADataFolderHaveKeysOfTheirOwnThatOnlyTheirOwnerCanRead) {
  const std::filesystem::path data_dir = options(1).data_dir;
  std::optional<PlayerKey> first(std::in_place, data_dir);
  std::optional<PlayerKey> second(std::in_place, data_dir);
  const net::Secret secret = second->secret();
  EXPECT_NE(first->secret(), secret);
  second->remember({1, 2, 3});
  for (const auto& entry : std::filesystem::directory_iterator(data_dir / "keys")) {
    EXPECT_EQ(entry.status().permissions(), std::filesystem::perms::owner_read | std::filesystem::perms::owner_write);
  }
  second.reset();
  EXPECT_FALSE(room_to_rejoin(data_dir));
  EXPECT_EQ(PlayerKey(data_dir).secret(), secret);
}

TEST(OrderDesk, AfterALossItGivesTheLastSelectionOfEachRegisterAgain) {
  OrderDesk desk;
  net::Session session = net::Session::found({}, std::chrono::seconds(1), {});
  desk.send(0, {sim::Select{1, 5, {1}}, sim::Select{0, 5, {2}}, sim::Order{}, sim::Select{1, 6, {3}}}, session, {});
  EXPECT_EQ(desk.lose_messages(), (std::vector<sim::Command>{sim::Select{0, 5, {2}}, sim::Select{1, 6, {3}}}));
}

TEST(LatencyMeter, GivesNearestRankPercentiles) {
  LatencyMeter meter;
  EXPECT_FALSE(meter.result());
  for (int sample = 200; sample > 0; --sample) meter.add(std::chrono::milliseconds(sample));
  EXPECT_EQ(meter.result()->median_ms, 100);
  EXPECT_EQ(meter.result()->p99_ms, 198);
}

}  // namespace
}  // namespace muster::app::test
