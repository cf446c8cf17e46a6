#include "app/files/files.hpp"

#include <fmt/core.h>

#include <set>

#include "app/files/content.hpp"
#include "app/files/data_folder.hpp"
#include "app/files/recorder.hpp"
#include "sim/data/survey.hpp"
#include "sim/record/checksum.hpp"
#include "sim/simulation.hpp"
#include "tests/app/process.hpp"
#include "tests/sim/bad_input.hpp"

namespace muster::app::test {
namespace {

using sim::test::refusal_of;
using testing::HasSubstr;
using testing::IsEmpty;

std::vector<nlohmann::json> json_lines_of(const std::filesystem::path& path) {
  std::vector<nlohmann::json> lines;
  std::ifstream stream(path);
  for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

/// A folder with a corridor, and a scenario in which five tanks cross it and then shoot a worker.
class CommandLine : public testing::Test {
 protected:
  CommandLine() {
    std::string map = "type octile\nheight 10\nwidth 30\nmap\n";
    for (int row = 0; row < 10; ++row) map += fmt::format("{0:.<14}{1}{0:.<15}\n", "", row < 6 ? '@' : '.');
    write_file_atomically(path("vallée étroite.map"), map);
    write_file_atomically(path("march.toml"), R"(map = "vallée étroite.map"
army = [{ seat = 0, unit = "tank", count = 3, area = [1, 1, 5, 4], stance = "hold_fire" },
        { seat = 0, unit = "tank", count = 2, area = [1, 5, 5, 8], stance = "hold_fire" },
        { seat = 1, unit = "worker", count = 1, area = [27, 1, 28, 2] }]
order = [{ tick = 0, army = [0, 1], kind = "move", to = [22.5, 4.5] },
         { tick = 500, army = 0, kind = "attack", target = 2 }]
)");
  }

  std::string path(const std::string& name) const { return (folder_ / name).string(); }

  static nlohmann::json report_of(std::vector<std::string> arguments, int status = 0) {
    arguments.emplace_back("--json");
    Process muster(std::move(arguments));
    EXPECT_EQ(muster.wait(), status) << muster.err();
    return muster.json();
  }

  static void expect_bad_input(std::vector<std::string> arguments, const std::string& cause) {
    Process muster(std::move(arguments));
    EXPECT_EQ(muster.wait(), 2) << cause;
    EXPECT_THAT(muster.err(), HasSubstr(cause));
  }

 private:
  TempFolder folder_;
};

TEST_F(CommandLine, RunsAScenarioAndDumpsItsUnits) {
  const auto summary =
      report_of({"run", path("march.toml"), "--ticks", "700", "--dump", path("dump"), "--dump-every", "450"});
  EXPECT_EQ(summary["ticks"], 700);
  EXPECT_EQ(summary["units"], 5);
  EXPECT_EQ(summary["winner"], 0);
  EXPECT_GT(summary["worst_tick_ms"], 0);

  std::vector<int> ticks;
  for (const nlohmann::json& unit : json_lines_of(path("dump"))) {
    ticks.push_back(unit["tick"]);
    EXPECT_EQ(unit["unit"], unit["army"] == 2 ? "worker" : "tank");
    if (unit["tick"] != 450 || unit["seat"] != 0) continue;
    EXPECT_NEAR(unit["x"], 22.5, 3);
    EXPECT_NEAR(unit["y"], 4.5, 3);
    EXPECT_EQ(unit["idle"], true);
  }
  EXPECT_THAT(ticks, testing::ElementsAre(0, 0, 0, 0, 0, 0, 450, 450, 450, 450, 450, 450, 700, 700, 700, 700, 700));
}

TEST_F(CommandLine, VerifiesARecordingAsFarAsItGoes) {
  const auto ran =
      report_of({"run", path("march.toml"), "--ticks", "700", "--record", path("r"), "--checksums", path("a")});
  const auto verified = report_of({"verify", path("r"), "--threads", "3", "--checksums", path("b")});
  EXPECT_EQ(verified["ok"], true);
  EXPECT_EQ(verified["first_mismatch"], nullptr);
  const std::string checksums = read_file(path("a"));
  EXPECT_EQ(read_file(path("b")), checksums);
  EXPECT_EQ(std::ranges::count(checksums, '\n'), 701);
  EXPECT_THAT(checksums, testing::EndsWith(fmt::format("\n700 {}\n", ran["checksum"].get<std::string>())));

  std::string damaged = read_file(path("r"));
  damaged.back() ^= 1;
  write_file_atomically(path("damaged"), damaged);
  EXPECT_EQ(report_of({"verify", path("damaged")}, 2)["ok"], false);

  std::filesystem::resize_file(path("r"), std::filesystem::file_size(path("r")) - 1);
  const auto cut = report_of({"verify", path("r")});
  EXPECT_THAT(cut["ticks"].get<int>(), testing::AllOf(testing::Ge(600), testing::Lt(700)));
  std::filesystem::resize_file(path("r"), 100);
  expect_bad_input({"verify", path("r")}, "cut or damaged");
}

TEST_F(CommandLine, ReportsTheFirstTickThatDiffers) {
  sim::Simulation simulation(load_scenario(path("march.toml")).setup);
  const sim::World& world = simulation.world();
  sim::SerialExecutor executor;
  Recorder recorder({path("r"), path("list")}, world, sim::checksum(world));
  while (world.tick() < 12) {
    simulation.step({}, executor);
    if (world.tick() == 9) simulation.corrupt_health();
    recorder.add({}, world, sim::checksum(world));
  }
  recorder.confirm(9);
  recorder.finish();

  const auto report = report_of({"verify", path("r")}, 1);
  EXPECT_EQ(report["ok"], false);
  EXPECT_EQ(report["first_mismatch"], 9);
  EXPECT_THAT(read_file(path("list")), testing::MatchesRegex("([0-8] [0-9a-f]{16}\n){9}9 [0-9a-f]{16}\n"));
}

TEST_F(CommandLine, ConvertsAndChecksMaps) {
  report_of({"map", "convert", path("vallée étroite.map"), path("new/a.toml")});
  report_of({"map", "convert", path("new/a.toml"), path("b.map")});
  EXPECT_EQ(read_file(path("b.map")), read_file(path("vallée étroite.map")));
  report_of({"map", "convert", "cinder_pass", path("c.png")});
  EXPECT_THAT(read_file(path("c.png")), testing::StartsWith("\x89PNG"));

  const auto good = report_of({"map", "check", "cinder_pass"});
  EXPECT_EQ(good["ok"], true);
  EXPECT_EQ(good["starts"], 2);
  write_file_atomically(path("empty.toml"), "width = 2\nheight = 1\nterrain = '.W'");
  const auto bad = report_of({"map", "check", path("empty.toml")}, 1);
  EXPECT_EQ(bad["open_tiles"], 1);
  EXPECT_EQ(bad["problems"].size(), 1U);
  EXPECT_EQ(bad["findings"].dump(), R"([{"at":[1,0],"kind":"too_few_starts"}])");
}

TEST_F(CommandLine, GeneratesMaps) {
  for (const char* file : {"a.toml", "b.toml"}) {
    const auto made = report_of(
        {"map", "generate", "--seed", "9", "--size", "100", "--players", "3", "--style", "rivers", path(file)});
    EXPECT_EQ(made["name"], "Rivers 9");
  }
  EXPECT_EQ(read_file(path("a.toml")), read_file(path("b.toml")));
  const auto checked = report_of({"map", "check", path("a.toml")});
  EXPECT_EQ(checked["starts"], 3);
  EXPECT_EQ(checked["width"], 100);
  EXPECT_TRUE(checked["findings"].empty());
  expect_bad_input({"map", "generate", "--size", "100", "--players", "16", path("c.toml")}, "need at least 184");
  expect_bad_input({"map", "generate", "--style", "moon", path("c.toml")}, "canyons");
}

TEST_F(CommandLine, RefusesBadInputWithItsCause) {
  write_file_atomically(path("huge.map"), std::string(5 * mebibyte, '.'));
  expect_bad_input({"map", "check", path("huge.map")}, "1024 by 1024");
  expect_bad_input({"map", "check", "atlantis"}, "twin_fords");
  expect_bad_input({"map", "check", path("march.toml")}, "march.toml:2: unknown key");
  expect_bad_input({"map", "convert", "twin_fords", path("a.jpg")}, ".toml, .map or .png");
  expect_bad_input({"verify", path("absent")}, "absent: cannot read it");
  expect_bad_input({"run", path("march.toml")}, "--ticks is required");
  expect_bad_input({"run", path("march.toml"), "--ticks", "-1"}, "--ticks");
  expect_bad_input({"run", path("march.toml"), "--ticks", "1", "--record", path("march.toml/r")}, "cannot write it");
  expect_bad_input({"dance"}, "dance");
}

TEST(Files, AFailedWriteLeavesWhatWasThere) {
  const TempFolder folder;
  write_file_atomically(folder / "maps/a", "old");
  write_file_atomically(folder / "maps/a", "new");
  EXPECT_THAT(refusal_of([&] { write_file_atomically(folder / "maps", "text"); }), HasSubstr("cannot write it"));
  EXPECT_THAT(refusal_of([&] { write_file_atomically("/sys/muster/a", "text"); }),
              testing::Not(HasSubstr("No such file")));
  EXPECT_THAT(refusal_of([&] { read_file(folder / "maps"); }), HasSubstr("cannot read it"));
  EXPECT_EQ(read_file(folder / "maps/a"), "new");
  EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(folder / ""), {}), 2);
}

TEST(Files, AMapsNameCannotChooseWhereItsReplayGoes) {
  const std::filesystem::path path = new_replay_path("data", "../../Twin Fords");
  EXPECT_EQ(path.parent_path(), "data/replays");
  EXPECT_THAT(path.filename().string(), HasSubstr("_twin_fords_"));
}

TEST(ShippedMaps, AreSymmetricFairAndVaried) {
  std::multiset<std::size_t> seats;
  for (const auto& [id, map] : shipped_maps()) {
    SCOPED_TRACE(id);
    seats.insert(map->starts.size());
    EXPECT_TRUE(sim::write_map(*map) == read_file(fmt::format("{}/maps/{}.toml", MUSTER_SOURCE_DIR, id)));
    EXPECT_EQ(std::set(map->terrain.begin(), map->terrain.end()).size(), sim::terrain_kinds);
    std::vector<sim::Terrain> mirrored = map->terrain;
    for (auto row = mirrored.begin(); row != mirrored.end(); row += map->width) std::reverse(row, row + map->width);
    EXPECT_TRUE(mirrored == map->terrain ||
                std::equal(map->terrain.begin(), map->terrain.end(), map->terrain.rbegin()));

    const sim::MapSurvey survey = sim::survey(*map, *load_rules());
    EXPECT_THAT(survey.problems, IsEmpty());
    EXPECT_THAT(survey.warnings, IsEmpty());
    for (const sim::StartSurvey& start : survey.starts) {
      EXPECT_EQ(start.home_ore, survey.starts[0].home_ore);
      EXPECT_EQ(start.nearest_ore, survey.starts[0].nearest_ore);
    }
  }
  EXPECT_EQ(seats, (std::multiset<std::size_t>{2, 2, 2, 4, 4, 8, 16}));
}

TEST(ShippedMaps, HoldASkirmishAndABigBattleOnEveryStart) {
  for (const auto& [id, map] : shipped_maps()) {
    sim::Setup setup{.rules = load_rules(), .map = map};
    for (std::size_t start = 0; start < map->starts.size(); ++start) {
      const auto seat = static_cast<sim::Seat>(start);
      setup.seats.push_back({.team = seat, .start = seat});
    }
    const sim::Simulation skirmish(std::make_shared<const sim::Setup>(setup));
    EXPECT_EQ(skirmish.world().seats.entities[sim::neutral_seat], std::ssize(map->objects)) << id;
    setup.mode = sim::Mode::battle;
    setup.army_size = 2000;
    const sim::Simulation battle(std::make_shared<const sim::Setup>(setup));
    EXPECT_EQ(battle.world().unit_count(), 2000 * std::ssize(map->starts)) << id;
  }
}

TEST(ShippedScenarios, EndInAVictory) {
  for (const auto& file : std::filesystem::directory_iterator(MUSTER_SOURCE_DIR "/maps/scenarios")) {
    Process muster({"run", file.path().string(), "--ticks", "2700", "--json"});
    ASSERT_EQ(muster.wait(), 0) << muster.err();
    EXPECT_NE(muster.json()["winner"], nullptr) << file;
  }
}

}  // namespace
}  // namespace muster::app::test
