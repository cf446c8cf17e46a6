#include <gmock/gmock.h>

#include <csignal>
#include <deque>

#include "app/files/files.hpp"
#include "tests/app/process.hpp"

namespace muster::app::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

/// Real processes in one lobby. Each takes the seat of its index.
class LoopbackMatch {
 public:
  LoopbackMatch(const Words& setup, Words every_peer, const Words& host_only = {})
      : every_peer_(std::move(every_peer)) {
    add(Words{"host", "--port", "0"} + setup + host_only);
    constexpr std::string_view before_port = "UDP port ";
    EXPECT_TRUE(eventually([&] { return peers[0].err().contains(before_port); }));
    const std::string text = peers[0].err();
    port = std::to_string(std::stoi(text.substr(text.find(before_port) + before_port.size())));
  }

  Process& join(const Words& options = {}) {
    Process& guest = add(Words{"join", "127.0.0.1:" + port} + options);
    const std::string seated = std::to_string(peers.size()) + " of ";
    EXPECT_TRUE(eventually([&] { return peers[0].err().contains(seated) || exists(file(0, "checksums")); }));
    return guest;
  }

  void await_tick(std::size_t peer, int tick) const {
    const auto path = file(peer, "checksums");
    EXPECT_TRUE(eventually([&] { return exists(path) && std::ranges::count(read_file(path), '\n') > tick; }));
  }

  std::filesystem::path file(std::size_t peer, const std::string& kind) const {
    return folder / (std::to_string(peer) + "." + kind);
  }

  std::string port;
  TempFolder folder;
  std::deque<Process> peers;

 private:
  Process& add(const Words& command) {
    const Words files{"--checksums", file(peers.size(), "checksums"), "--record", file(peers.size(), "replay")};
    return peers.emplace_back(command + Words{"--headless", "--autoplay", "--json"} + files + every_peer_);
  }

  Words every_peer_;
};

TEST(LanMatch, FourLossyPeersWriteTheSameChecksumsAndEachReplayReproducesThem) {
  LoopbackMatch match({"--players", "4", "--army", "40"},
                      {"--ticks", "400", "--speed", "max", "--simulate-loss", "10"});
  match.join({"--name", "Zoë {}"});
  match.join({"--threads", "2"});
  match.join({"--simulate-latency", "3"});
  for (Process& peer : match.peers) ASSERT_EQ(peer.wait(), 0) << peer.err();

  const std::string checksums = read_file(match.file(0, "checksums"));
  EXPECT_EQ(std::ranges::count(checksums, '\n'), 401);
  for (std::size_t seat = 0; seat < 4; ++seat) {
    const nlohmann::json summary = match.peers[seat].json();
    EXPECT_EQ(summary["seat"], seat);
    EXPECT_EQ(summary["ticks"], 400);
    EXPECT_THAT(checksums, testing::EndsWith("400 " + summary["checksum"].get<std::string>() + "\n"));
    EXPECT_EQ(summary["commands"], match.peers[0].json()["commands"]);
    EXPECT_GT(summary["bytes_sent"], 0);
    EXPECT_GT(summary["order_latency_ms"]["median"], 0);
    EXPECT_EQ(read_file(match.file(seat, "checksums")), checksums);

    Process verify({"verify", match.file(seat, "replay"), "--checksums", match.file(seat, "verified")});
    EXPECT_EQ(verify.wait(), 0) << verify.err();
    EXPECT_EQ(read_file(match.file(seat, "verified")), checksums);
  }
}

TEST(LanMatch, AMismatchStopsEveryPeerAtItsTick) {
  for (const int tick : {0, 33, 60}) {
    SCOPED_TRACE(tick);
    LoopbackMatch match({"--players", "3", "--army", "20"},
                        {"--ticks", "60", "--speed", "max", "--simulate-loss", "10"});
    const Process& odd = match.join({"--name", "Ann", "--corrupt-at", std::to_string(tick)});
    match.join();
    for (std::size_t seat = 0; Process & peer : match.peers) {
      EXPECT_EQ(peer.wait(), 1);
      EXPECT_THAT(peer.err(), HasSubstr("Desync at tick " + std::to_string(tick) + ": checksums differ for Ann"));
      EXPECT_EQ(peer.json()["ticks"], tick);
      EXPECT_EQ(peer.json()["desyncs"][0]["tick"], tick);
      EXPECT_EQ(peer.json()["desyncs"][0]["seats"], nlohmann::json::array({1}));
      EXPECT_EQ(std::ranges::count(read_file(match.file(seat++, "checksums")), '\n'), tick + 1);
    }
    EXPECT_EQ(odd.json()["corrupted"]["tick"], tick);
  }
}

TEST(LanMatch, AKilledPeerIsNamedAndItsReplayStillVerifies) {
  LoopbackMatch match({"--players", "3", "--drop-after", "1.5"}, {}, {"--name", "Иван"});
  match.join();
  match.join();
  match.await_tick(0, 5);
  match.peers[0].signal(SIGKILL);
  for (Process* peer : {&match.peers[1], &match.peers[2]}) {
    EXPECT_EQ(peer->wait(), 3);
    EXPECT_THAT(peer->err(), HasSubstr("Иван (seat 0) vanished"));
    EXPECT_EQ(peer->json()["left"][0]["seat"], 0);
    EXPECT_EQ(peer->json()["left"][0]["tick"], peer->json()["ticks"].get<int>() + 1);
  }
  Process verify({"verify", match.file(0, "replay"), "--json"});
  EXPECT_EQ(verify.wait(), 0) << verify.err();
  EXPECT_GE(verify.json()["ticks"], 5);
}

TEST(LanMatch, ALatecomerIsRefusedAndAPeerThatQuitsIsNamed) {
  LoopbackMatch match({"--players", "2", "--bots", "1"}, {});
  Process& guest = match.join({"--name", "Bo"});
  match.await_tick(1, 1);
  Process late({"join", "localhost:" + match.port, "--headless"});
  EXPECT_EQ(late.wait(), 3);
  EXPECT_THAT(late.err(), HasSubstr("is full"));
  Process rival({"host", "--headless", "--port", match.port});
  EXPECT_EQ(rival.wait(), 3);
  EXPECT_THAT(rival.err(), HasSubstr("port " + match.port));

  guest.signal(SIGINT);
  EXPECT_EQ(guest.wait(), 0) << guest.err();
  EXPECT_EQ(match.peers[0].wait(), 3);
  EXPECT_THAT(match.peers[0].err(), HasSubstr("Bo (seat 1) left"));
}

TEST(LanMatch, AllPeersFinishAtVictory) {
  LoopbackMatch match({"--players", "2", "--army", "10"}, {"--speed", "max", "--simulate-loss", "10"});
  match.join();
  for (Process& peer : match.peers) EXPECT_EQ(peer.wait(), 0) << peer.err();
  EXPECT_THAT(match.peers[0].out(), testing::AnyOf(HasSubstr("won at tick"), HasSubstr("A draw")));
  EXPECT_EQ(match.peers[0].json()["checksum"], match.peers[1].json()["checksum"]);
}

TEST(SoloMatch, BotsPlayTheSameGameAtAnySpeedAndRecordItByDefault) {
  const Words play{"play", "--json", "--headless", "--bots", "3", "--bot-level", "easy,normal,hard", "--ticks", "150"};
  Process paced(play + Words{"--speed", "20"});
  Process unpaced(play + Words{"--speed", "max", "--threads", "3"});
  for (Process* process : {&paced, &unpaced}) ASSERT_EQ(process->wait(), 0) << process->err();
  EXPECT_EQ(paced.json()["checksum"], unpaced.json()["checksum"]);
  EXPECT_GT(paced.json()["commands"], 0);
  EXPECT_EQ(paced.json()["bytes_sent"], 0);
  EXPECT_EQ(paced.json()["seat"], nullptr);
  EXPECT_EQ(Process({"verify", paced.json()["replay"]}).wait(), 0);
}

TEST(MatchCommands, BadArgumentsAreNamed) {
  const std::vector<std::pair<Words, std::string>> cases{
      {{"play", "--bots", "0"}, "1 to 16 seats"},
      {{"host", "--players", "10", "--bots", "7"}, "1 to 16 seats"},
      {{"play", "--players", "2"}, "muster host"},
      {{"play", "--bots", "3", "--bot-level", "easy,hard"}, "one for each bot"},
      {{"play", "--bot-level", "brutal"}, "brutal"},
      {{"play", "--teams", "0,1,1"}, "one team for each seat"},
      {{"play", "--map", "nowhere"}, "nowhere"},
      {{"play", "--speed", "nan"}, "--speed"},
      {{"play", "--ticks", "-1"}, "--ticks"},
      {{"play", "--record", "/dev/null/replay"}, "/dev/null"},
      {{"play", "--ticks", "5", "--speed", "max", "--record", "/dev/full"}, "/dev/full"},
      {{"bench", "clsh"}, "'clsh'"},
      {{"host", "--port", "65536"}, "--port"},
      {{"join", "127.0.0.1:http"}, "port"},
      {{"join"}, "address"},
  };
  for (const auto& [command, cause] : cases) {
    Process process(command + Words{"--headless"});
    EXPECT_EQ(process.wait(), 2) << cause;
    EXPECT_THAT(process.err(), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace muster::app::test
