#include <gmock/gmock.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <csignal>

#include "app/editor/files/drafts.hpp"
#include "app/editor/model/checker.hpp"
#include "app/files/content.hpp"
#include "app/files/files.hpp"
#include "app/text/text.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/simulation.hpp"
#include "tests/app/editor_monkey.hpp"
#include "tests/app/process.hpp"

namespace muster::app::editor {
namespace {

using enum sim::Terrain;
using testing::ElementsAre;
using testing::IsEmpty;
using testing::SizeIs;

struct Editing : testing::Test {
  void drag(Tile from, Tile to) {
    bench.point_at(render::to_point(sim::middle_of(from)));
    bench.press();
    bench.point_at(render::to_point(sim::middle_of(to)));
    bench.release();
  }
  void use(Tool tool, Tile from, std::optional<Tile> to = {}) {
    bench.perform(action_of(tool));
    drag(from, to.value_or(from));
  }
  auto count(sim::Terrain kind) const { return std::ranges::count(map.terrain, kind); }

  const std::shared_ptr<const sim::Rules> rules = load_rules();
  Document document{blank_map(64, 64, grass)};
  const sim::Map& map = document.map();
  Workbench bench{document, *rules, {.symmetry = sim::Symmetry::none, .brush = {BrushShape::square, 3}}};
};

TEST_F(Editing, EachShapeCoversWhatItShouldInOneStep) {
  const auto covers = [&](Tool tool, Tile from, Tile to) {
    use(tool, from, to);
    const auto painted = count(water);
    EXPECT_THAT(document.steps(), SizeIs(1));
    document.undo();
    EXPECT_EQ(count(water), 0);
    return painted;
  };
  EXPECT_EQ(covers(Tool::brush, {5, 5}, {14, 5}), 3 * 12);
  EXPECT_EQ(document.steps()[0].label, "Brush: Water");
  EXPECT_EQ(covers(Tool::line, {0, 0}, {0, 9}), 2 * 11);
  EXPECT_EQ(covers(Tool::rectangle, {19, 19}, {10, 10}), 100);
  EXPECT_NEAR(static_cast<double>(covers(Tool::ellipse, {10, 10}, {49, 29})), 3.1416 * 20 * 10, 8);
  bench.tools.filled = false;
  EXPECT_EQ(covers(Tool::rectangle, {10, 10}, {19, 19}), 100 - 16);
  bench.tools.brush.shape = BrushShape::diamond;
  EXPECT_EQ(covers(Tool::brush, {5, 5}, {5, 5}), 5);
}

TEST_F(Editing, FillStopsAtAWallAndTheEyedropperReturnsToTheTool) {
  bench.tools.filled = false;
  use(Tool::rectangle, {10, 10}, Tile{19, 19});
  bench.perform(KeyAction::paint_sand);
  use(Tool::fill, {15, 15});
  EXPECT_EQ(count(sand), 16);
  use(Tool::pick, {10, 10});
  EXPECT_EQ(bench.tools.terrain, water);
  EXPECT_EQ(bench.tools.tool, Tool::fill);

  bench.tools.spares_barriers = bench.tools.filled = true;
  bench.perform(KeyAction::paint_dirt);
  use(Tool::rectangle, {0, 0}, Tile{63, 63});
  EXPECT_EQ(count(water), 84);
  EXPECT_EQ(count(dirt), 64 * 64 - 84);
}

TEST_F(Editing, ThePreviewIsWhatAClickDoes) {
  bench.tools.symmetry = sim::Symmetry::quarter_turn;
  for (const Tool tool : {Tool::start, Tool::brush, Tool::erase}) {
    bench.perform(action_of(tool));
    bench.point_at(render::Point{14.5F, 14.5F});
    sim::Map expected = map;
    ASSERT_FALSE(apply_patch(expected, bench.preview().patch).value().empty());
    drag({14, 14}, {14, 14});
    EXPECT_TRUE(map == expected);
  }
}

TEST_F(Editing, AnOwnedObjectGoesToEachImagesSeatAndMovesWithThem) {
  bench.tools.symmetry = sim::Symmetry::half_turn;
  bench.tools.start_has_ore = false;
  use(Tool::start, {10, 10});
  bench.tools.type = rules->find_type("tank");
  bench.tools.seat = 0;
  use(Tool::object, {20, 10});
  use(Tool::move, {20, 10}, Tile{22, 15});
  EXPECT_THAT(map.objects, ElementsAre(sim::MapObject{"tank", {22, 15}, 0}, sim::MapObject{"tank", {41, 48}, 1}));

  use(Tool::move, {22, 15}, Tile{10, 10});
  use(Tool::object, {10, 10});
  EXPECT_EQ(document.done(), 3) << "the base is in the way";
}

TEST_F(Editing, APitNearTheMiddleSnapsToItRatherThanOverlapItsImages) {
  bench.tools.symmetry = sim::Symmetry::quarter_turn;
  bench.tools.type.reset();
  use(Tool::object, {33, 31});
  ASSERT_THAT(map.triggers, SizeIs(2));
  EXPECT_EQ(map.triggers[0].area, (TileRect{28, 28, 36, 36}));
}

TEST_F(Editing, ACrateKeepsItsTriggerWhenMovedCopiedAndErased) {
  bench.tools.type = rules->find_type("crate");
  use(Tool::object, {10, 10});
  use(Tool::move, {10, 10}, Tile{12, 10});
  ASSERT_THAT(map.triggers, SizeIs(1));
  EXPECT_EQ(map.triggers[0].area, (TileRect{11, 9, 14, 12}));

  use(Tool::select, {8, 8}, Tile{16, 12});
  bench.perform(KeyAction::copy);
  use(Tool::paste, {40, 40});
  ASSERT_THAT(map.triggers, SizeIs(2));
  EXPECT_EQ(map.triggers[1].actions[0].object, "crate_2");
  EXPECT_TRUE(map.triggers[1].area.contains(map.objects[1].at));

  use(Tool::erase, {12, 10});
  ASSERT_THAT(map.triggers, SizeIs(1));
  EXPECT_EQ(map.triggers[0].actions[0].object, map.objects.at(0).name);
}

TEST_F(Editing, ASelectionIsFlippedRotatedAndCut) {
  bench.tools.brush.size = 1;
  use(Tool::brush, {10, 10});
  use(Tool::select, {10, 10}, Tile{13, 13});
  bench.perform(KeyAction::flip_across);
  EXPECT_EQ(map.at({13, 10}), water);
  bench.perform(KeyAction::rotate);
  EXPECT_EQ(map.at({13, 13}), water);
  bench.perform(KeyAction::cut);
  EXPECT_EQ(count(water), 0);
  bench.perform(KeyAction::tool_paste);
  bench.perform(KeyAction::flip_down);
  drag({31, 31}, {31, 31});
  EXPECT_EQ(map.at({33, 30}), water);
  EXPECT_EQ(count(water), 1);
}

TEST_F(Editing, ResizingShiftsWhatStaysAndDropsWhatDoesNot) {
  bench.tools.type = rules->find_type("crate");
  use(Tool::object, {3, 30});
  use(Tool::object, {40, 30});
  use(Tool::start, {50, 50});
  const sim::Map resized = cropped(map, *rules, {10, -6, 74, 64});
  EXPECT_EQ(sim::find_fault(resized, rules.get()), std::nullopt);
  EXPECT_THAT(resized.starts, ElementsAre(map.starts[0] + Tile{-10, 6}));
  ASSERT_THAT(resized.triggers, SizeIs(1));
  EXPECT_EQ(resized.triggers[0].area, (TileRect{29, 35, 32, 38}));
}

TEST_F(Editing, IsModifiedOnlyAwayFromWhatWasSaved) {
  use(Tool::brush, {5, 5});
  document.mark_saved();
  use(Tool::brush, {5, 5});
  EXPECT_FALSE(document.is_modified()) << "it changed nothing";
  document.undo();
  EXPECT_TRUE(document.is_modified());
  document.redo();
  EXPECT_FALSE(document.is_modified());
  document.undo();
  use(Tool::brush, {9, 9});
  EXPECT_TRUE(document.is_modified());
}

TEST_F(Editing, APatchThatTheReaderWouldRefuseChangesNothing) {
  use(Tool::start, {20, 20});
  const sim::Map before = map;
  const editor::Run run{{1, 1}, 3, water};
  for (const Patch& patch :
       std::vector<Patch>{{.paint = {run, {{0, 0}, 1, sim::Terrain{7}}}},
                          {.paint = {run, {{2'147'483'647, 0}, 9, water}}},
                          {.titles = Titles{"\xff\xfe"}, .paint = {run}},
                          {.titles = Titles{std::string(256, 'x')}},
                          {.paint = {run}, .starts = {.inserted = {{0, {64, 0}}}}},
                          {.starts = {.removed = {{0, {1, 1}}}, .inserted = {{0, {2, 2}}}}},
                          {.objects = {.inserted = {{0, {"", {1, 1}}}}}},
                          {.triggers = {.inserted = {{0, {.when = sim::TriggerKind{9}}}}}},
                          {.triggers = {.inserted = {{0, {.actions = {{.kind = sim::ActionKind::grant}}}}}}},
                          {.triggers = {.inserted = {{0, {.after = "nothing"}}}}},
                          {.whole = std::make_shared<const sim::Map>()}}) {
    EXPECT_FALSE(document.edit(patch, ""));
    EXPECT_TRUE(map == before);
  }
}

TEST_F(Editing, ChecksFollowTheEdits) {
  Checker checker{rules};
  const auto settled = [&] {
    EXPECT_TRUE(test::eventually([&] {
      checker.follow(document, 1);
      return checker.report().revision == document.revision();
    }));
    return checker.report();
  };
  bench.tools.symmetry = sim::Symmetry::left_right;
  use(Tool::start, {14, 32});
  EXPECT_THAT(settled().survey.problems, IsEmpty());
  EXPECT_THAT(settled().land_percent, ElementsAre(50, 50));
  use(Tool::line, {31, 0}, Tile{31, 63});
  EXPECT_EQ(settled().survey.problems.at(0).kind, sim::FindingKind::start_cut_off);

  for (auto kind = sim::FindingKind{}; kind <= sim::FindingKind::nearer_rival;
       kind = static_cast<sim::FindingKind>(std::to_underlying(kind) + 1))
    EXPECT_NE(find_text("finding." + std::string{sim::Finding{kind}.kind_name()}), nullptr);
  for (i32 tool = 0; tool < tool_count; ++tool)
    EXPECT_NE(find_text("tool_help." + action_name(KeyAction::tool_brush + tool)), nullptr);
}

TEST(Editor, EveryToolKeepsEverySymmetry) {
  const std::shared_ptr<const sim::Rules> rules = load_rules();
  for (const sim::Symmetry symmetry : sim::symmetries) {
    const i32 side = 47 + static_cast<i32>(symmetry) % 2;
    Document document{blank_map(sim::needs_square(symmetry) ? side : 56, side, grass)};
    EditorMonkey monkey{document, *rules, static_cast<u64>(symmetry)};
    monkey.bench.tools.symmetry = symmetry;
    for (i32 use = 0; use < 80; ++use) {
      monkey.use_a_tool();
      ASSERT_TRUE(sim::has_symmetry(document.map(), *rules, symmetry))
          << static_cast<i32>(symmetry) << " after " << document.steps().back().label;
    }
    EXPECT_GT(document.done(), 30);
  }
}

/// False if the checks say that a base has no room, for which the game may refuse a map.
bool plays_a_second(sim::Map map, const std::shared_ptr<const sim::Rules>& rules) {
  for (const Tile start : {Tile{5, 5}, Tile{30, 30}}) {
    if (map.starts.size() < 2 && !std::ranges::contains(map.starts, start)) map.starts.push_back(start);
  }
  map.starts.resize(2);
  if (std::ranges::count(sim::survey(map, *rules).problems, sim::FindingKind::no_room_for_base, &sim::Finding::kind) >
      0)
    return false;
  sim::Simulation simulation{std::make_shared<const sim::Setup>(sim::Setup{
      .rules = rules, .map = std::make_shared<const sim::Map>(map), .seats = {{}, {.team = 1, .start = 1}}})};
  sim::SerialExecutor executor;
  for (i32 tick = 0; tick < sim::ticks_per_second; ++tick) simulation.step({}, executor);
  return true;
}

TEST(Editor, RandomEditsSaveLoadAndPlayAndUndoingThemAllRestoresTheBytes) {
  const std::shared_ptr<const sim::Rules> rules = load_rules();
  const test::TempFolder folder;
  i32 played = 0;
  for (u64 seed = 1; seed <= 20; ++seed) {
    SCOPED_TRACE(seed);
    Document document{cropped(*load_map("twin_fords"), *rules, {60, 60, 108, 108})};
    const std::string first = sim::write_map(document.map());
    EditorMonkey monkey{document, *rules, seed};
    for (i32 edit = 1; edit <= 90; ++edit) {
      monkey.do_anything();
      if (edit % 30 != 0) continue;
      save_map(document.map(), folder / "map.toml");
      const sim::Map loaded = load_map_as_written((folder / "map.toml").string());
      ASSERT_TRUE(loaded == document.map());
      const std::optional<sim::MapFault> fault = sim::find_fault(loaded, rules.get());
      ASSERT_FALSE(fault) << fault->text();
      played += plays_a_second(loaded, rules) ? 1 : 0;
    }
    const std::string last = sim::write_map(document.map());
    const std::size_t done = document.done();
    document.go_to(0);
    EXPECT_EQ(sim::write_map(document.map()), first);
    document.go_to(done);
    EXPECT_EQ(sim::write_map(document.map()), last);
  }
  EXPECT_GE(played, 10);
}

/// Runs `work` in a process that is killed when it has entered or left system calls `stops` times. True if it ended
/// first.
bool outlives(i32 stops, const std::function<void()>& work) {
  const pid_t child = fork();
  if (child == 0) {
    ptrace(PTRACE_TRACEME, 0, nullptr, nullptr);
    raise(SIGSTOP);
    work();
    _exit(0);
  }
  int status = 0;
  for (waitpid(child, &status, 0); stops-- > 0 && WIFSTOPPED(status); waitpid(child, &status, 0))
    ptrace(PTRACE_SYSCALL, child, nullptr, nullptr);
  if (!WIFSTOPPED(status)) return true;
  kill(child, SIGKILL);
  waitpid(child, &status, 0);
  return false;
}

TEST(EditorFiles, TheOldMapOrTheNewSurvivesAKillAtEachStepOfASaveAndAFullDisk) {
  const test::TempFolder folder;
  const std::filesystem::path file = folder / "map.toml";
  const sim::Map old_map = blank_map(40, 40, grass);
  const sim::Map new_map = blank_map(90, 90, sand);
  std::set<std::string> survivors;
  bool ended = false;
  for (i32 stops = 0; !ended; ++stops) {
    save_map(old_map, file);
    ended = outlives(stops, [&] { save_map(new_map, file); });
    survivors.insert(read_file(file));
  }
  EXPECT_EQ(survivors, (std::set{sim::write_map(old_map), sim::write_map(new_map)}));

  save_map(old_map, file);
  rlimit usual{};
  getrlimit(RLIMIT_FSIZE, &usual);
  const rlimit full{4000, usual.rlim_max};
  const auto handler = std::signal(SIGXFSZ, SIG_IGN);
  setrlimit(RLIMIT_FSIZE, &full);
  EXPECT_THROW(save_map(new_map, file), sim::DataError);
  setrlimit(RLIMIT_FSIZE, &usual);
  std::signal(SIGXFSZ, handler);
  EXPECT_EQ(read_file(file), sim::write_map(old_map));
}

TEST_F(Editing, ADraftHoldsUnsavedWorkWithinThirtySecondsAndGoesWithASave) {
  const test::TempFolder folder;
  const std::filesystem::path data = folder / "data";
  const std::filesystem::path file = path_of(utf8_of(folder / "") + "Café au lait.toml");
  use(Tool::start, {20, 20});
  {
    Draft draft{data, {}};
    for (i32 second = 0; second < 15; ++second) draft.follow(document, file, 1);
  }
  ASSERT_THAT(left_drafts(data), SizeIs(1));
  const OpenedMap recovered = recover(left_drafts(data)[0]);
  EXPECT_TRUE(recovered.map == map);
  EXPECT_EQ(recovered.file, file);

  document.mark_saved();
  Draft{data, recovered.draft}.catch_up(document, file);
  EXPECT_THAT(left_drafts(data), IsEmpty());
}

TEST(EditorFiles, OnlyAMapOfOurOwnFormatIsSavedWhereItCameFrom) {
  const test::TempFolder folder;
  save_map(*load_map("cinder_pass"), folder / "pass.map");
  const OpenedMap imported = open_map((folder / "pass.map").string());
  EXPECT_EQ(imported.file, "");
  EXPECT_GE(imported.map.starts.size(), 2);
  EXPECT_EQ(open_map("cinder_pass").file, "");
  EXPECT_EQ(open_map((folder / "new.toml").string()).file, folder / "new.toml");
  EXPECT_THROW(open_map("no_such_map"), sim::DataError);

  EXPECT_EQ(file_for("maps", "../v1.2: x", ".toml"), "maps/-v1.2- x.toml");
  EXPECT_EQ(file_for("maps", "Two.TOML", ".toml"), "maps/Two.toml");
  for (const char* name : {"gone.toml", "pass.map", "pass.map"}) note_recent_map(folder / "data", folder / name);
  EXPECT_THAT(recent_maps(folder / "data"), ElementsAre(folder / "pass.map"));
}

}  // namespace
}  // namespace muster::app::editor
