#include "app/match/match.hpp"

#include <gmock/gmock.h>

#include <set>

#include "app/match/latency_meter.hpp"
#include "app/match/narration.hpp"
#include "app/match/seating.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/codec.hpp"
#include "tests/app/process.hpp"

namespace muster::app::test {
namespace {

class MatchTest : public testing::Test {
 protected:
  PeerOptions options(double speed) const {
    return {.speed = speed, .data_dir = folder_ / "data", .network_interface = "lo"};
  }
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

TEST_F(MatchTest, AGuestsCommandRunsOnBothPeers) {
  const auto host = start_match(Host{.port = 0}, options(10));
  ASSERT_TRUE(eventually([&] { return host->status().message.contains("port"); }));
  const std::string message = host->status().message;
  const std::string port = std::to_string(std::stoi(message.substr(message.find_first_of("0123456789"))));
  const auto guest = start_match(Join{"127.0.0.1:" + port}, options(10));
  ASSERT_TRUE(reaches_tick(*guest, 10));
  const Status status = guest->status();
  EXPECT_EQ(status.local_seat, 1);
  ASSERT_EQ(status.peers.size(), 2);
  EXPECT_EQ(status.peers[0].name, "Player 0");
  EXPECT_TRUE(status.peers[0].round_trip);

  guest->issue({sim::Surrender{}});
  for (Match* match : {host.get(), guest.get()}) {
    const Summary summary = match->finish();
    EXPECT_EQ(summary.ending, Ending::finished);
    EXPECT_EQ(summary.winner, 0);
    EXPECT_EQ(summary.commands, 1);
    EXPECT_EQ(summary.shown_latency.has_value(), match == guest.get());
    EXPECT_EQ(match->status().stage, Stage::ended);
    EXPECT_TRUE(match->frame().world->over());
    std::vector<sim::Event> events;
    match->take_events(events);
    EXPECT_THAT(events, testing::Contains(testing::Field(&sim::Event::kind, sim::EventKind::defeated)));
  }
}

TEST(Seating, APeerCommandsOnlyTheSeatsThatItCarries) {
  const Seating seating(make_setup({.players = 2, .bots = 1}), 2);
  const auto surrender = [](net::PeerId author, sim::Seat seat) {
    const sim::SeatCommand command{seat, sim::Surrender{}};
    return net::Message{author, sim::pack_commands({&command, 1})};
  };
  const std::vector<net::Message> messages{surrender(0, 0), surrender(0, 1), surrender(0, 2), surrender(0, 3),
                                           surrender(1, 0), {1, {0xc1}},     surrender(1, 1), surrender(1, 2)};
  const auto of_seat = [](sim::Seat seat) { return testing::Field(&sim::SeatCommand::seat, seat); };
  EXPECT_THAT(seating.commands_in(messages), testing::ElementsAre(of_seat(0), of_seat(2), of_seat(1)));
}

TEST(Narration, ARefusalNamesBothVersions) {
  EXPECT_THAT(narration::join_failed({net::JoinFailure::other_version, "Muster 9"}, "den:47100", "Muster 8"),
              testing::AllOf(testing::HasSubstr("Muster 9"), testing::HasSubstr("Muster 8")));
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
