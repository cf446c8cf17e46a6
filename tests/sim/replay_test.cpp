#include "sim/record/replay.hpp"

#include <fmt/core.h>

#include <fstream>

#include "sim/data/scenario_builder.hpp"
#include "sim/record/codec.hpp"
#include "sim/record/diff.hpp"
#include "sim/record/packing.hpp"
#include "sim/record/snapshot.hpp"
#include "sim/record/verifier.hpp"
#include "sim/scenario_player.hpp"
#include "tests/sim/bad_input.hpp"

namespace muster::sim::test {
namespace {

using testing::HasSubstr;

struct Recording {
  std::vector<u8> bytes;
  /// Of every tick from 0.
  std::vector<u64> checksums;
};

const ControlEvent recorded_departure{20, ControlKind::left, 1, "Zoë"};

/// A small fight up to tick `last`, recorded from tick `first`, with a record for each second.
Recording record_fight(Tick first, Tick last) {
  ScenarioBuilder builder(std::make_shared<const Rules>(parse_rules(standard_rules_text(), "rules")), 40, 12);
  const std::size_t attackers = builder.add_army(0, "brawler", 4, TileRect{1, 2, 5, 10}.box());
  builder.add_army(1, "tank", 3, TileRect{34, 2, 38, 10}.box());
  builder.add_order(attackers, OrderKind::attack_move, {36_tiles, 6_tiles}, 12);
  const Scenario scenario = builder.build();
  ScenarioPlayer player(scenario);
  Simulation simulation(scenario.setup);
  const World& world = simulation.world();
  SerialExecutor executor;

  Recording recording{.checksums = {checksum(world)}};
  ReplayWriter writer(*scenario.setup, 1);
  const auto add_keyframe = [&] {
    writer.add(Keyframe{world.tick(), recording.checksums.back(), save_snapshot(world)});
  };
  while (world.tick() < last) {
    if (world.tick() == first) add_keyframe();
    const std::vector<SeatCommand> commands = player.commands(world);
    simulation.step(commands, executor);
    recording.checksums.push_back(checksum(world));
    if (world.tick() <= first) continue;
    writer.add(RecordedTurn{world.tick(), pack_lasting_commands(commands), recording.checksums.back()});
    if (world.tick() % keyframe_interval(world.unit_count()) == 0) add_keyframe();
    if (world.tick() == recorded_departure.tick) writer.add(recorded_departure);
  }
  recording.bytes = writer.take();
  return recording;
}

struct Verdict {
  Tick tick = 0;
  u64 checksum = 0;
  std::optional<Mismatch> mismatch;
};

Verdict verdict_on(const Replay& replay) {
  SerialExecutor executor;
  Verifier verifier(replay, executor);
  while (verifier.step()) {
  }
  return {verifier.world().tick(), verifier.checksum(), verifier.mismatch()};
}

TEST(Replay, HoldsTheMatchAndVerifies) {
  const Recording recording = record_fight(0, 1400);
  const Replay replay = read_replay(recording.bytes, "file");
  EXPECT_EQ(replay.recorded_by, simulation_version);
  EXPECT_EQ(replay.unread_bytes, 0U);
  EXPECT_EQ(replay.commands_of(replay.turns[12]).size(), 2U);
  EXPECT_THAT(replay.events, testing::ElementsAre(recorded_departure));
  ASSERT_EQ(replay.keyframes.size(), 3U);
  for (const Keyframe& keyframe : replay.keyframes) {
    EXPECT_EQ(checksum(load_snapshot(keyframe.snapshot)), recording.checksums[keyframe.tick]);
  }
  const Verdict verdict = verdict_on(replay);
  EXPECT_FALSE(verdict.mismatch);
  EXPECT_EQ(verdict.tick, 1400U);
  EXPECT_EQ(verdict.checksum, recording.checksums.back());
}

TEST(Replay, MayBeginInTheMiddleOfAMatch) {
  const Recording recording = record_fight(200, 400);
  const Replay replay = read_replay(recording.bytes, "file");
  EXPECT_EQ(replay.first_tick(), 200U);
  EXPECT_EQ(verdict_on(replay).checksum, recording.checksums[400]);
}

TEST(Replay, VerifyingFindsTheFirstTickThatDiffers) {
  const Replay good = read_replay(record_fight(0, 700).bytes, "file");
  const auto expect_mismatch = [&](Tick tick, bool in_keyframe, const auto& change) {
    Replay changed = good;
    change(changed);
    const Verdict verdict = verdict_on(changed);
    ASSERT_TRUE(verdict.mismatch);
    EXPECT_EQ(verdict.tick, tick);
    EXPECT_EQ(verdict.mismatch->in_keyframe, in_keyframe);
  };
  expect_mismatch(0, false, [](Replay& replay) { ++replay.keyframes[0].checksum; });
  expect_mismatch(13, false, [](Replay& replay) { replay.turns[12].commands.clear(); });
  expect_mismatch(660, true, [](Replay& replay) { replay.keyframes[1].snapshot = replay.keyframes[0].snapshot; });
  expect_mismatch(700, false, [](Replay& replay) { ++*replay.turns.back().checksum; });
}

TEST(Replay, OtherVersionsAreRefusedByName) {
  std::vector<u8> bytes = record_fight(0, 1).bytes;
  Replay replay = read_replay(bytes, "file");
  replay.recorded_by = simulation_version + 1;
  EXPECT_THAT(refusal_of([&] { verdict_on(replay); }), HasSubstr("recorded by simulation version"));
  bytes[std::string_view("Muster replay\n").size()] = 9;
  EXPECT_EQ(refusal_of([&] { read_replay(bytes, "file"); }), "file: the file has format 9, and this Muster reads 1");
  bytes[0] = 'D';
  EXPECT_EQ(refusal_of([&] { read_replay(bytes, "file"); }), "file: not a Muster replay or save");
}

TEST(Replay, CutAtAnyByteGivesItsGoodPartOrARefusal) {
  const Recording recording = record_fight(0, 61);
  std::vector<Tick> ends;
  for (std::size_t size = 0; size <= recording.bytes.size(); ++size) {
    const std::string refusal = refusal_of([&] {
      const Replay replay = read_replay(std::span(recording.bytes).first(size), "file");
      if (!ends.empty() && ends.back() == replay.last_tick()) return;
      ends.push_back(replay.last_tick());
      EXPECT_EQ(replay.unread_bytes, 0U);
      EXPECT_EQ(verdict_on(replay).checksum, recording.checksums[replay.last_tick()]);
    });
    ASSERT_EQ(refusal, ends.empty() ? "file: the file is cut or damaged before its first tick" : "") << size;
  }
  EXPECT_THAT(ends, testing::ElementsAre(0, 20, 30, 60, 61));
}

TEST(Replay, DamageNeverYieldsAFalseTurn) {
  const Recording recording = record_fight(0, 300);
  expect_survives_damage(recording.bytes, 500, [&](const std::vector<u8>& bytes) {
    const Replay replay = read_replay(bytes, "file");
    for (Tick tick = 0; tick < replay.last_tick(); ++tick)
      ASSERT_EQ(replay.turns[tick].checksum, recording.checksums[tick + 1]);
  });
}

/// Simulation version 1 made these files. They stand for those on players' disks, so never make them again.
std::vector<u8> format_1_file(std::string_view name) {
  std::ifstream file(fmt::format("{}/tests/data/format_1/{}", MUSTER_SOURCE_DIR, name), std::ios::binary);
  return {std::istreambuf_iterator<char>(file), {}};
}

TEST(OldFiles, OfEveryFormatAreKeptAndOpenWhole) {
  EXPECT_EQ(replay_format, 1U) << "add a folder of files in the new format, and test them too";
  const std::vector<u8> map_text = format_1_file("map.toml");
  const Map map = parse_map(std::string(map_text.begin(), map_text.end()), "map");
  EXPECT_EQ(std::tuple(map.width, map.height, map.starts.size()), std::tuple(64, 40, 6U));
  const Replay save = read_replay(format_1_file("match.save"), "save");
  const Replay replay = read_replay(format_1_file("match.replay"), "replay");
  for (const Replay* file : {&save, &replay}) {
    EXPECT_EQ(file->unread_bytes, 0U);
    EXPECT_EQ(file->recorded_by, 1U);
    EXPECT_EQ(*file->setup->map, map);
    EXPECT_EQ(file->setup->seats,
              (std::vector<SeatSetup>{{"Bot 0", 0, 0, 0, BotLevel::hard}, {"Bot 1", 1, 1, 1, BotLevel::hard}}));
  }
  EXPECT_EQ(save.checksum_at(3600), 0x2466be43735de727U);
  EXPECT_EQ(replay.checksum_at(3700), 0xebe64bbb3a5caf99U);
  EXPECT_THAT(diff(load_snapshot(save.keyframes[0].snapshot), load_snapshot(replay.keyframe_for(3600).snapshot), 1),
              testing::IsEmpty());
  std::size_t commands = 0;
  for (const RecordedTurn& turn : replay.turns) commands += replay.commands_of(turn).size();
  EXPECT_EQ(commands, 556U);
}

TEST(OldFiles, AnEarlierVersionsReplayReturnsToEachKeyframeHoweverFarItStrays) {
  Replay replay = read_replay(format_1_file("match.replay"), "replay");
  ASSERT_FALSE(replay.is_exact());
  // Later versions will stray by themselves. Losing these orders makes sure of it in this one.
  for (RecordedTurn& turn : std::span(replay.turns).subspan(1200, 600)) turn.commands.clear();
  SerialExecutor executor;
  Playback playback(replay, executor);
  for (const Keyframe& keyframe : replay.keyframes) {
    while (playback.world().tick() < keyframe.tick) ASSERT_TRUE(playback.step());
    EXPECT_THAT(diff(playback.world(), load_snapshot(keyframe.snapshot), 1), testing::IsEmpty()) << keyframe.tick;
  }
  EXPECT_EQ(replay.keyframes.size(), 7U);
  playback.seek(1799);
  EXPECT_NE(checksum(playback.world()), replay.checksum_at(1799));
  playback.seek(9999);
  EXPECT_EQ(playback.world().tick(), 3700U);
  EXPECT_GT(playback.world().unit_count(), 50);
}

TEST(OldFiles, CommandsAreFoundByNameAndThoseThatAreGoneAreSkipped) {
  const std::vector<CommandLayout> layouts{
      {"Dance", {"steps"}}, {"Produce", {"type", "selection"}}, {"GiveOre", {"to", "wrapping", "amount"}}};
  std::vector<u8> bytes;
  for (const u8 kind : std::array<u8, 4>{0, 1, 2, 1}) Packer{bytes}(3, kind, std::vector<u8>{7, 2, 5});
  const SeatCommand produce{3, Produce{.selection = 2, .type = 7}};
  EXPECT_THAT(unpack_lasting_commands(bytes, layouts), testing::ElementsAre(produce, produce));
}

TEST(OldFiles, ASetupsMissingMembersTakeTheirDefaultsAndUnknownMembersAndKeysAreSkipped) {
  sim::Setup setup = *read_replay(format_1_file("match.save"), "save").setup;
  setup.unit_cap = 77;
  const auto rules = std::make_shared<Rules>(*setup.rules);
  rules->text.insert(0, "gravity = 10\n");
  setup.rules = rules;
  std::vector<u8> plain = decompress(pack_setup(setup), 1U << 20U);
  std::ranges::find_end(plain, std::string_view{"unit_cap"}).back() = 't';
  const sim::Setup read = unpack_setup(compress(plain));
  EXPECT_EQ(read.unit_cap, sim::Setup{}.unit_cap);
  EXPECT_EQ(read.seats, setup.seats);
}

// Files hold these numbers, so new values go last.
static_assert(std::to_underlying(OrderKind::research) == 12 && std::to_underlying(Stance::hold_fire) == 2 &&
              std::to_underlying(CheatKind::win) == 4 && std::to_underlying(BotLevel::hard) == 2 &&
              std::to_underlying(Mode::scenario) == 2 && std::to_underlying(ControlKind::chat) == 5);

}  // namespace
}  // namespace muster::sim::test
