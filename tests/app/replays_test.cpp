#include <fmt/core.h>

#include "app/desync/comparison.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/recorder.hpp"
#include "app/files/saves.hpp"
#include "app/replay/checkpoints.hpp"
#include "app/replay/library.hpp"
#include "app/replay/replay_player.hpp"
#include "sim/data/scenario_builder.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/record/verifier.hpp"
#include "sim/scenario_player.hpp"
#include "tests/app/process.hpp"
#include "tests/sim/bad_input.hpp"

namespace muster::app::test {
namespace {

using sim::Tick;
using sim::test::refusal_of;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string format_1_folder = MUSTER_SOURCE_DIR "/tests/data/format_1/";

/// A small fight, which starts with an order at tick 12.
class SmallFight {
 public:
  SmallFight() : SmallFight(scenario()) {}

  const sim::World& world() const { return simulation.world(); }
  sim::u64 checksum() const { return sim::checksum(world()); }

  /// With a recorder, it adds each tick and confirms those up to `confirmed`.
  void run_to(Tick last, Recorder* recorder = nullptr, Tick confirmed = ~Tick{0}) {
    sim::SerialExecutor executor;
    while (world().tick() < last) {
      const std::vector<sim::SeatCommand> commands = player_.commands(world());
      simulation.step(commands, executor);
      checksums[world().tick()] = checksum();
      if (recorder == nullptr) continue;
      recorder->add(commands, world(), checksums[world().tick()]);
      recorder->confirm(std::min(world().tick(), confirmed));
    }
  }

  sim::Simulation simulation;
  std::map<Tick, sim::u64> checksums{{0, checksum()}};

 private:
  explicit SmallFight(const sim::Scenario& scenario) : simulation(scenario.setup), player_(scenario) {}

  static sim::Scenario scenario() {
    sim::ScenarioBuilder builder(
        std::make_shared<const sim::Rules>(sim::parse_rules(sim::standard_rules_text(), "rules")), 40, 12);
    const std::size_t attackers = builder.add_army(0, "brawler", 4, sim::TileRect{1, 2, 5, 10}.box());
    builder.add_army(1, "tank", 3, sim::TileRect{34, 2, 38, 10}.box());
    builder.add_order(attackers, sim::OrderKind::attack_move, sim::middle_of({36, 6}), 12);
    builder.setup.seats[1].name = "Zoë\x1b[2J";
    return builder.build();
  }

  sim::ScenarioPlayer player_;
};

class Recordings : public testing::Test {
 protected:
  Recorder record(const SmallFight& recorded) const {
    return {{.replay = file, .checksums = folder / "list", .data_dir = folder / "data", .seat = 1},
            recorded.world(),
            recorded.checksum()};
  }
  /// `fight` has run at least as far, without a fault.
  std::string true_list(Tick first, Tick last) {
    std::string lines;
    for (Tick tick = first; tick <= last; ++tick)
      lines += fmt::format("{} {}\n", tick, checksum_text(fight.checksums.at(tick)));
    return lines;
  }
  void expect_verifies_to(Tick last) {
    const sim::Replay replay = load_replay(file);
    sim::SerialExecutor executor;
    sim::Verifier verifier(replay, executor);
    while (verifier.step()) continue;
    EXPECT_FALSE(verifier.mismatch());
    EXPECT_EQ(verifier.world().tick(), last);
    EXPECT_EQ(verifier.checksum(), fight.checksums.at(last));
  }
  void record_up_to(Tick last) {
    Recorder recorder = record(fight);
    fight.run_to(last, &recorder);
  }

  TempFolder folder;
  std::filesystem::path file = folder / "match.replay";
  SmallFight fight;
};

TEST_F(Recordings, OnlyConfirmedTicksAreWrittenAndNobodyNeedsToAskForIt) {
  Recorder recorder = record(fight);
  fight.run_to(40, &recorder, 35);
  recorder.note({.kind = sim::ControlKind::left});
  EXPECT_TRUE(eventually([&] { return read_file(folder / "list") == true_list(0, 35); }));
  recorder.finish();
  expect_verifies_to(35);
  EXPECT_TRUE(load_replay(file).events.empty());
}

TEST_F(Recordings, APeerThatWasDroppedLosesItsTailAndLeapsToWhereItGetsBackIn) {
  SmallFight dropped;
  Recorder recorder = record(dropped);
  dropped.run_to(50, &recorder, 45);
  dropped.simulation.corrupt_health();
  dropped.run_to(55, &recorder, 45);
  recorder.discard_unconfirmed();
  fight.run_to(700);
  recorder.leap(fight.world(), fight.checksum());
  recorder.note({.kind = sim::ControlKind::joined, .seat = 1, .name = "Ann\n"});
  fight.run_to(720, &recorder);
  recorder.finish();

  expect_verifies_to(720);
  EXPECT_EQ(read_file(folder / "list"), true_list(0, 45) + true_list(700, 720));
  const sim::Replay replay = load_replay(file);
  ASSERT_EQ(replay.events.size(), 1U);
  EXPECT_EQ(replay.events[0].tick, 700U);
  EXPECT_THAT(replay.events[0].name + replay.setup->seats[1].name, testing::Not(testing::ContainsRegex("[\n\x1b]")));
  EXPECT_EQ(replay.last_tick_up_to(699), 45U);
  EXPECT_THAT(refusal_of([&] { load_match(file, 100); }), HasSubstr("it lacks tick 100"));
  EXPECT_THAT(refusal_of([&] { load_match(file, 721); }), HasSubstr("it holds ticks 0 to 720, not 721"));
}

TEST_F(Recordings, AHealLeavesNothingOfTheWrongStateThoughAKeyframeWasDue) {
  SmallFight odd;
  Recorder recorder = record(odd);
  odd.run_to(656, &recorder);
  odd.simulation.corrupt_health();
  odd.run_to(663, &recorder, 656);
  fight.run_to(663);
  std::vector<sim::u64> earlier;
  for (Tick tick = 657; tick < 663; ++tick) earlier.push_back(fight.checksums[tick]);
  recorder.leap(fight.world(), fight.checksum(), earlier);
  fight.run_to(680, &recorder);
  recorder.finish();

  expect_verifies_to(680);
  EXPECT_EQ(read_file(folder / "list"), true_list(0, 680));
  EXPECT_EQ(sim::checksum(load_match(file, 661).state), fight.checksums[661]);
}

TEST_F(Recordings, ALeapToAConfirmedTickRecordsNothingTwice) {
  SmallFight ahead;
  Recorder recorder = record(ahead);
  ahead.run_to(30, &recorder, 28);
  fight.run_to(20);
  recorder.leap(fight.world(), fight.checksum());
  fight.run_to(40, &recorder);
  recorder.leap(fight.world(), fight.checksum());
  fight.run_to(50, &recorder);
  recorder.finish();
  expect_verifies_to(50);
  EXPECT_EQ(read_file(folder / "list"), true_list(0, 50));
}

TEST_F(Recordings, EachMatchOfARoomHasItsOwnFiles) {
  const Recorder rematch({.replay = file, .checksums = folder / "list", .round = 2}, fight.world(), fight.checksum());
  EXPECT_EQ(rematch.replay_path(), folder / "match-2.replay");
  EXPECT_TRUE(std::filesystem::exists(folder / "list-2"));
}

TEST_F(Recordings, AComparisonTellsHowFarItHasSimulated) {
  record_up_to(50);
  SmallFight other;
  other.run_to(3);
  other.simulation.corrupt_health();
  save_match(folder / "other.save", other.world(), {});
  std::vector<std::pair<Tick, Tick>> told;
  const Comparison result =
      compare_files(file, folder / "other.save", [&](Tick tick, Tick goal) { told.emplace_back(tick, goal); });
  EXPECT_EQ(result.tick, 3);
  EXPECT_EQ(result.differences.size(), 1);
  EXPECT_THAT(told, ElementsAre(std::pair(1U, 3U), std::pair(2U, 3U), std::pair(3U, 3U)));
}

TEST_F(Recordings, AutosavesTakeTurnsInThreeFiles) {
  const auto age = [&](const std::string& name, int hours) {
    const std::filesystem::path path = saves_folder(folder / "data") / name;
    write_file_atomically(path, "older");
    std::filesystem::last_write_time(path, std::filesystem::last_write_time(path) - std::chrono::hours{hours});
    return path;
  };
  const std::filesystem::path newer = age("autosave-1.save", 1);
  const std::filesystem::path oldest = age("autosave-2.save", 2);
  record_up_to(8000);
  EXPECT_EQ(read_file(newer), "older");
  EXPECT_EQ(sim::checksum(load_match(oldest.parent_path() / "autosave-3.save").state), fight.checksums[3960]);
  const SavedMatch latest = load_match(oldest);
  EXPECT_EQ(sim::checksum(latest.state), fight.checksums[7920]);
  EXPECT_EQ(latest.seat, 1);
}

TEST_F(Recordings, AFullDiskOrABadDataFolderIsToldAndTheMatchGoesOn) {
  Process full({"play", "--headless", "--speed", "max", "--ticks", "90", "--record", "/dev/full", "--json"});
  EXPECT_EQ(full.wait(), 0);
  EXPECT_THAT(full.err(), HasSubstr("/dev/full: cannot write it: No space left on device"));
  EXPECT_EQ(full.json()["ticks"], 90);

  write_file_atomically(folder / "data", "no folder");
  Recorder recorder({.checksums = folder / "list", .data_dir = folder / "data"}, fight.world(), fight.checksum());
  fight.run_to(10, &recorder);
  recorder.finish();
  EXPECT_THAT(recorder.failure().value_or(""), HasSubstr("cannot write it"));
  EXPECT_EQ(read_file(folder / "list"), true_list(0, 10));
}

TEST_F(Recordings, AWriteThatRunsOutOfRoomLeavesTheOldFileAndNoOther) {
  write_file_atomically(folder / "maps/a.toml", "old");
  Process limited(
      "sh", {"-c", R"(ulimit -f 8; exec "$0" map convert twin_fords "$1")", MUSTER_PROGRAM, folder / "maps/a.toml"});
  EXPECT_EQ(limited.wait(), 2);
  EXPECT_THAT(limited.err(), HasSubstr("cannot write it"));
  EXPECT_EQ(read_file(folder / "maps/a.toml"), "old");
  EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder / "maps"), {}), 1);
}

TEST_F(Recordings, ASaveWithAMissingAndAnUnknownColumnLoads) {
  fight.run_to(100);
  std::vector<sim::u8> plain = sim::decompress(sim::save_snapshot(fight.world()), mebibyte);
  std::ranges::search(plain, std::string_view{"facing"}).front() = 'r';
  write_file_atomically(file, as_text(sim::write_save(*fight.world().setup, {}, {100, 0, sim::compress(plain)})));
  sim::State expected = fight.world();
  std::ranges::fill(expected.entities.facing, sim::Angle{});
  EXPECT_NE(sim::checksum(expected), fight.checksum());
  EXPECT_EQ(sim::checksum(load_match(file).state), sim::checksum(expected));
}

TEST_F(Recordings, WhateverAPlayerTypesIsAPlainFileInTheSavesFolder) {
  const std::vector<std::pair<std::string, std::string>> titles{
      {"Zoë, Иван 和 李", "Zoë, Иван 和 李"},
      {"../../up", "-..-up"},
      {"C:\\a*b?", "C--a-b-"},
      {" .. ", "_"},
      {"nul.txt", "_nul.txt"},
      {"Com1", "_Com1"},
      {"Autosave-1", "_Autosave-1"},
      {"100% {0}", "100% {0}"},
      {std::string(500, 'x'), std::string(max_save_name_bytes, 'x')}};
  for (const auto& [typed, title] : titles) {
    const std::filesystem::path path = save_path(folder / "data", typed);
    EXPECT_EQ(path.parent_path(), saves_folder(folder / "data"));
    EXPECT_EQ(file_title(path), title);
    EXPECT_EQ(save_path(folder / "data", title), path);
    save_match(path, fight.world(), {});
    EXPECT_EQ(load_replay(path).checksum_at(0), fight.checksum());
  }
}

TEST_F(Recordings, TheLibraryDescribesEachFileOrSaysWhyItCannot) {
  fight.run_to(33);
  save_match(save_path(folder / "data", "good"), fight.world(), 1);
  write_file_atomically(save_path(folder / "data", "bad"), "text");
  write_file_atomically(saves_folder(folder / "data") / "good.save.1.part", "text");
  Library library(folder / "data", Shelf::saves);
  library.remove(save_path(folder / "data", "never there"));
  std::vector<ShelvedFile> files;
  ASSERT_TRUE(eventually([&] {
    library.catch_up(files);
    return std::ranges::all_of(files, [](const ShelvedFile& one) { return one.synopsis || !one.fault.empty(); });
  }));
  std::ranges::sort(files, {}, &ShelvedFile::path);
  ASSERT_EQ(files.size(), 2U);
  EXPECT_THAT(files[0].fault, HasSubstr("not a Muster replay or save"));
  EXPECT_EQ(files[1].synopsis->last_tick, 33U);
  EXPECT_EQ(files[1].synopsis->standing.seats.units[1], 3);
}

TEST_F(Recordings, TheViewerShowsTheRecordedStateWhereverItSeeksAndWhoeverItWatches) {
  record_up_to(1400);
  ReplayPlayer player({.replay = file, .at = 77, .paused = true});
  const auto shown_tick = [&] {
    EXPECT_TRUE(eventually([&] { return !player.transport().seeking; }));
    const std::shared_ptr<const sim::World> world = player.frame().world;
    EXPECT_EQ(sim::checksum(*world), fight.checksums[world->tick()]);
    return world->tick();
  };
  EXPECT_EQ(shown_tick(), 77U);
  for (const Tick tick : {1319, 1320, 1319, 0, 661, 660, 660, 659, 13, 14, 9999}) {
    player.seek(900);
    player.seek(tick);
    player.set_viewpoint(tick % 2);
    EXPECT_EQ(shown_tick(), std::min<Tick>(tick, 1400));
  }
  player.seek(0);
  player.set_speed(unlimited_speed);
  player.set_paused(false);
  EXPECT_TRUE(eventually([&] { return !player.transport().seeking && player.frame().world->tick() == 1400; }));
  EXPECT_EQ(player.status().stage, Stage::running);
  EXPECT_FALSE(player.transport().mismatch);
}

TEST_F(Recordings, CheckpointsFarFromTheLatestGiveWay) {
  Checkpoints checkpoints(sim::state_bytes(fight.world()) * 7 / 2);
  sim::State state = fight.world();
  for (const Tick tick : {10, 50, 60, 70, 20}) {
    state.globals.tick[0] = tick;
    checkpoints.add(state);
  }
  EXPECT_EQ(checkpoints.find(19), nullptr);
  EXPECT_THAT(checkpoints.find(49)->globals.tick, ElementsAre(20));
  EXPECT_THAT(checkpoints.find(99)->globals.tick, ElementsAre(60));
}

TEST_F(Recordings, WatchOpensAnEarlierVersionsReplayAndSaysSoWhileVerifyRefusesIt) {
  Process watch({"watch", format_1_folder + "match.replay", "--headless", "--at", "3000", "--seat", "1", "--screenshot",
                 folder / "shot.png", "--json"});
  Process verify({"verify", format_1_folder + "match.replay"});
  Process play({"play", "--headless", "--load", format_1_folder + "match.save", "--speed", "max", "--ticks", "3660",
                "--record", file});
  Process absent({"watch", folder / "absent"});
  ASSERT_EQ(watch.wait(), 0) << watch.err();
  EXPECT_THAT(watch.err(), HasSubstr("approximate between its keyframes"));
  EXPECT_EQ(watch.json()["ticks"], 3700);
  EXPECT_THAT(read_file(folder / "shot.png"), testing::StartsWith("\x89PNG"));
  EXPECT_EQ(verify.wait(), 2);
  EXPECT_THAT(verify.err(), HasSubstr("recorded by simulation version 1"));
  ASSERT_EQ(play.wait(), 0) << play.err();
  EXPECT_EQ(load_replay(file).first_tick(), 3600U);
  EXPECT_EQ(load_replay(file).last_tick(), 3660U);
  EXPECT_EQ(absent.wait(), 2);
  EXPECT_THAT(absent.err(), HasSubstr("absent: cannot read it"));
}

}  // namespace
}  // namespace muster::app::test
