#include <gmock/gmock.h>

#include <csignal>
#include <deque>

#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "tests/app/process.hpp"

namespace muster::app::test {
namespace {

using testing::HasSubstr;
using Words = std::vector<std::string>;

Words operator+(Words words, const Words& more) {
  words.append_range(more);
  return words;
}

/// Real processes in one lobby, which share a data folder but not a locale. Each takes the seat of its index.
class LoopbackMatch {
 public:
  LoopbackMatch(const Words& setup, Words every_peer, const Words& host_only = {}, const std::string& command = "host")
      : every_peer_(std::move(every_peer)) {
    add(Words{command, "--port", "0"} + setup + host_only);
    constexpr std::string_view before_port = "UDP port ";
    EXPECT_TRUE(says(0, before_port));
    const std::string text = peers[0].err();
    port = std::to_string(std::stoi(text.substr(text.find(before_port) + before_port.size())));
  }

  Process& add(const Words& command) {
    const Words files{"--data-dir",  data_dir,
                      "--checksums", file(peers.size(), "checksums"),
                      "--record",    file(peers.size(), "replay")};
    const Words always{"--interface", "lo", "--headless", "--autoplay", "--json"};
    const Words locales{"LC_ALL=C", "LC_ALL=C.UTF-8", "LC_ALL=zh_CN.GBK"};
    return peers.emplace_back(
        "env", Words{locales[peers.size() % locales.size()], MUSTER_PROGRAM} + command + always + files + every_peer_);
  }

  Process& join(const Words& options = {}) {
    Process& guest = add(Words{"join", "127.0.0.1:" + port} + options);
    EXPECT_TRUE(says(0, "(seat " + std::to_string(peers.size() - 1) + ") joined"));
    return guest;
  }

  bool says(std::size_t peer, std::string_view words) const {
    return eventually([&] { return peers[peer].err().contains(words); });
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
  std::filesystem::path data_dir = folder / "données 数据";
  std::deque<Process> peers;

 private:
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

TEST(LanMatch, AKilledCreatorTakesItsSeatBackAndAllEndOnOneChecksum) {
  LoopbackMatch match({"--players", "3", "--bots", "1", "--drop-after", "2"}, {"--speed", "2"}, {"--name", "Иван"});
  match.join();
  match.join();
  match.await_tick(0, 5);
  match.peers[0].signal(SIGKILL);
  ASSERT_TRUE(match.says(1, "Иван (seat 0) vanished"));
  Process verify({"verify", match.file(0, "replay"), "--json"});
  EXPECT_EQ(verify.wait(), 0) << verify.err();
  EXPECT_GE(verify.json()["ticks"], 5);

  // With no address, and with the data folder that the two live players use too.
  Process& back = match.add({"join", "--name", "Иван"});
  ASSERT_TRUE(match.says(1, "Иван (seat 0) is back"));
  match.await_tick(3, 30);
  for (const std::size_t peer : {3, 2, 1}) {
    match.peers[peer].signal(SIGINT);
    EXPECT_EQ(match.peers[peer].wait(), 0) << match.peers[peer].err();
    EXPECT_EQ(match.peers[peer].json()["left"][0]["seat"], 0);
    EXPECT_EQ(match.peers[peer].json()["left"][0], back.json()["left"][0]);
  }
  EXPECT_EQ(back.json()["seat"], 0);
  EXPECT_THAT(read_file(match.file(1, "checksums")), HasSubstr(read_file(match.file(3, "checksums"))));
  for (const std::size_t peer : {1, 3}) EXPECT_EQ(Process({"verify", match.file(peer, "replay")}).wait(), 0);
}

TEST(LanMatch, ALatecomerTakesABotsSeatAndTheNextIsRefused) {
  LoopbackMatch match({"--players", "1", "--bots", "1"}, {}, {"--password", "sesame"});
  match.await_tick(0, 1);
  Process& guest = match.add({"join", "localhost:" + match.port, "--name", "Bo", "--password", "sesame"});
  ASSERT_TRUE(match.says(0, "Bo (seat 1) took over"));
  const std::vector<std::pair<Words, std::string>> refusals{
      {{"join", "127.0.0.1:" + match.port, "--password", "sesame"}, "is full"},
      {{"join", "127.0.0.1:" + match.port, "--observe"}, "password"},
      {{"host", "--port", match.port}, "port " + match.port}};
  for (const auto& [command, cause] : refusals) {
    Process refused(command + Words{"--headless"});
    EXPECT_EQ(refused.wait(), 3);
    EXPECT_THAT(refused.err(), HasSubstr(cause));
  }
  guest.signal(SIGINT);
  EXPECT_EQ(guest.wait(), 0) << guest.err();
  EXPECT_TRUE(match.says(0, "Bo (seat 1) left"));
}

TEST(LanMatch, AServerRecordsMatchAfterMatchAndItsMapIsStoredByItsContent) {
  const TempFolder folder;
  sim::Map map = *load_map("twin_fords");
  map.name = "../../Été 地图";
  save_map(map, folder / "карта.toml");
  LoopbackMatch match({"--players", "1", "--bots", "1", "--map", folder / "карта.toml"}, {"--speed", "10"}, {},
                      "serve");
  for (const std::size_t round : {1, 2}) {
    ASSERT_TRUE(match.says(0, round == 1 ? "0 of 1" : "Stopped after"));
    Process& player = match.add({"join", "127.0.0.1:" + match.port, "--ticks", "20", "--name", "李"});
    ASSERT_EQ(player.wait(), 0) << player.err();
    EXPECT_EQ(player.json()["seat"], 0);
    EXPECT_EQ(player.json()["ticks"], 20);
    EXPECT_EQ(player.json()["replay"], match.file(round, "replay").string());
    EXPECT_THAT(read_file(match.file(round, "checksums")), HasSubstr("\n20 "));
  }
  match.peers[0].signal(SIGTERM);
  EXPECT_EQ(match.peers[0].wait(), 0) << match.peers[0].err();
  EXPECT_EQ(match.peers[0].json()["seat"], nullptr);
  for (const char* replay : {"0.replay", "0-2.replay"}) EXPECT_EQ(Process({"verify", match.folder / replay}).wait(), 0);

  const std::vector<std::filesystem::path> kept(std::filesystem::directory_iterator(match.data_dir / "maps"), {});
  ASSERT_EQ(kept.size(), 1);
  EXPECT_THAT(kept[0].filename().string(), testing::MatchesRegex("[0-9a-f]{32}\\.toml"));
  EXPECT_TRUE(*load_map(kept[0].string()) == map);
  EXPECT_THAT(map_file_title(kept[0]), testing::StartsWith(map.name + " ("));
}

TEST(LanMatch, ItGoesOnFromAnyTickOfAReplay) {
  const TempFolder folder;
  Process solo({"play", "--headless", "--speed", "max", "--ticks", "60", "--record", folder / "solo.replay",
                "--checksums", folder / "solo.checksums"});
  ASSERT_EQ(solo.wait(), 0) << solo.err();
  LoopbackMatch match({"--load", folder / "solo.replay", "--at", "40"}, {"--speed", "max", "--ticks", "70"});
  match.join();
  for (Process& peer : match.peers) ASSERT_EQ(peer.wait(), 0) << peer.err();
  const std::string checksums = read_file(match.file(1, "checksums"));
  EXPECT_EQ(std::ranges::count(checksums, '\n'), 31);
  EXPECT_THAT(read_file(folder / "solo.checksums"), HasSubstr("\n" + checksums.substr(0, checksums.find('\n'))));
}

TEST(LanMatch, AllPeersFinishAtVictory) {
  LoopbackMatch match({"--players", "2", "--army", "10"}, {"--speed", "max", "--simulate-loss", "10"});
  match.join();
  for (Process& peer : match.peers) EXPECT_EQ(peer.wait(), 0) << peer.err();
  EXPECT_THAT(match.peers[0].out(), testing::AnyOf(HasSubstr("won at tick"), HasSubstr("A draw")));
  EXPECT_EQ(match.peers[0].json()["checksum"], match.peers[1].json()["checksum"]);
}

/// All end well at tick 90 with one history, which each replay verifies, and all name the odd peer's fault.
void expect_healed(LoopbackMatch& match, std::size_t odd, int tick) {
  for (Process& peer : match.peers) ASSERT_EQ(peer.wait(), 0) << peer.err();
  const nlohmann::json corrupted = match.peers[odd].json()["corrupted"];
  EXPECT_EQ(corrupted["tick"], tick);
  const std::string checksums = read_file(match.file(odd, "checksums"));
  EXPECT_EQ(std::ranges::count(checksums, '\n'), 91);
  for (std::size_t seat = 0; seat < match.peers.size(); ++seat) {
    const nlohmann::json summary = match.peers[seat].json();
    EXPECT_THAT(checksums, testing::EndsWith("\n90 " + summary["checksum"].get<std::string>() + "\n"));
    ASSERT_EQ(summary["desyncs"].size(), 1U);
    const nlohmann::json& desync = summary["desyncs"][0];
    for (const char* key : {"tick", "entity", "field"}) EXPECT_EQ(desync[key], corrupted[key]);
    EXPECT_EQ(desync["seats"], nlohmann::json::array({odd}));
    EXPECT_EQ(desync["healed"], true);
    EXPECT_THAT(match.peers[seat].err(), HasSubstr("Desync at tick " + std::to_string(tick)));
    EXPECT_EQ(read_file(match.file(seat, "checksums")), checksums);
    Process verify({"verify", match.file(seat, "replay"), "--checksums", match.file(seat, "verified")});
    EXPECT_EQ(verify.wait(), 0) << verify.err();
    EXPECT_EQ(read_file(match.file(seat, "verified")), checksums);
  }
}

/// `diff` exits with 1 and names that fault.
void expect_diff(const Words& files, const nlohmann::json& corrupted) {
  Process diff(Words{"diff", "--json"} + files);
  ASSERT_EQ(diff.wait(), 1) << diff.err();
  for (const char* key : {"tick", "entity", "field"}) EXPECT_EQ(diff.json()[key], corrupted[key]);
  EXPECT_EQ(diff.json()["a"].get<int>() - diff.json()["b"].get<int>(), 1);
}

TEST(LanDesync, EachOfThreeProcessesIsHealedAtTheFirstTickTheLastOrBetween) {
  for (std::size_t odd = 0; const int tick : {41, 0, 90}) {
    SCOPED_TRACE(odd);
    const auto fault_of = [&](std::size_t seat) {
      return seat == odd ? Words{"--corrupt-at", std::to_string(tick)} : Words{};
    };
    LoopbackMatch match({"--players", "3", "--army", "20"}, {"--ticks", "90", "--speed", "max"}, fault_of(0));
    match.join(fault_of(1));
    match.join(fault_of(2));
    expect_healed(match, odd++, tick);
  }
}

TEST(LanDesync, OneAgainstOneIsHealedAndEveryToolReadsItsReports) {
  LoopbackMatch match({"--players", "2", "--army", "20"}, {"--ticks", "90", "--speed", "max"}, {"--corrupt-at", "30"});
  match.join();
  ASSERT_NO_FATAL_FAILURE(expect_healed(match, 0, 30));
  const std::string odd = match.peers[0].json()["desyncs"][0]["report"];
  const std::string sound = match.peers[1].json()["desyncs"][0]["report"];
  EXPECT_EQ(std::ranges::distance(std::filesystem::directory_iterator(match.data_dir / "desyncs")), 2);
  for (const Words& files : {Words{sound}, Words{sound, odd}, Words{match.file(1, "replay"), odd}})
    expect_diff(files, match.peers[0].json()["corrupted"]);
  EXPECT_EQ(Process({"diff", match.file(0, "replay"), match.file(1, "replay")}).wait(), 0);
  EXPECT_EQ(Process({"diff", sound, match.file(0, "replay")}).wait(), 0);
  for (const char* tool : {"verify", "synctest"}) EXPECT_EQ(Process({tool, odd}).wait(), 0) << tool;
}

TEST(DesyncTools, DiffNamesAFaultInASoloReplayAndSynctestPlaysASetup) {
  const TempFolder folder;
  const Words play{"play", "--headless", "--json", "--army", "10", "--ticks", "80", "--speed", "max", "--record"};
  Process sound(play + Words{folder / "a"});
  Process odd(play + Words{folder / "b", "--corrupt-at", "50"});
  ASSERT_EQ(sound.wait() + odd.wait(), 0);
  expect_diff({folder / "a", folder / "b"}, odd.json()["corrupted"]);
  EXPECT_EQ(Process({"diff", folder / "a"}).wait(), 2);
  EXPECT_EQ(Process({"diff", folder / "a", folder / "missing"}).wait(), 2);

  Process synctest({"synctest", "--bots", "3", "--army", "30", "--ticks", "70", "--json"});
  EXPECT_EQ(synctest.wait(), 0) << synctest.err();
  EXPECT_EQ(synctest.json()["ticks"], 70);
  EXPECT_EQ(synctest.json()["ok"], true);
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
  EXPECT_EQ(Process({"verify", paced.json()["replay"].get<std::string>()}).wait(), 0);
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
      {{"bench", "clsh"}, "'clsh'"},
      {{"host", "--port", "65536"}, "--port"},
      {{"join", "127.0.0.1:http"}, "port"},
      {{"play", "--at", "5"}, "--load"},
      {{"serve", "--load", "nothing.save"}, "nothing.save"},
  };
  for (const auto& [command, cause] : cases) {
    Process process(command + Words{"--headless"});
    EXPECT_EQ(process.wait(), 2) << cause;
    EXPECT_THAT(process.err(), HasSubstr(cause));
  }
}

}  // namespace
}  // namespace muster::app::test
