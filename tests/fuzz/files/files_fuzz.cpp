// Feeds libFuzzer's inputs to every reader of files, and plays a little of whatever loads. The first byte picks the
// reader. Inputs are plain: they are compressed and given their checks here, or the fuzzer would never get past those.

#include <xxhash.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <utility>

#include "sim/bot/bot_players.hpp"
#include "sim/data/moving_ai.hpp"
#include "sim/data/settle.hpp"
#include "sim/data/survey.hpp"
#include "sim/record/columns.hpp"
#include "sim/record/packing.hpp"
#include "sim/record/playback.hpp"
#include "sim/record/snapshot.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::sim::fuzz {
namespace {

enum class Reader : u8 {
  map,
  moving_ai_map,
  moving_ai_rows,
  scenario,
  rules,
  setup,
  snapshot,
  state,
  commands,
  replay
};
constexpr u8 reader_count = 10;

using Input = std::span<const u8>;

constexpr std::string_view map_seed = R"(format = 1
name = "Vallée"
width = 24
height = 8
starts = [[4, 4], [19, 4]]
objects = [
  { type = "ore", at = [0, 0], ore = 70 },
  { type = "boulder", at = [11, 2] },
  { type = "crate", at = [9, 6], name = "box" },
  { type = "tank", at = [10, 7], seat = 1, name = "boss" },
]
terrain = '''
..dsr......CC...........
...........FF...........
........................
........................
........................
...........WW...........
........................
........................
'''
[[trigger]]
name = "first"
when = "time"
at = 0.1
repeat = 0.1
actions = [
  { do = "spawn", type = "scout", amount = 3, area = [8, 1, 14, 7], seat = 0 },
  { do = "goal", text = "Go", area = [0, 0, 8, 3] },
  { do = "reveal", area = [0, 0, 8, 3], duration = 2.5 },
]
[[trigger]]
after = "first"
when = "entered"
area = [4, 1, 16, 8]
by = 0
actions = [{ do = "damage", amount = 900, area = [9, 1, 15, 8] }, { do = "remove", object = "box" }]
[[trigger]]
when = "owns"
type = "worker"
amount = 2
actions = [{ do = "grant", amount = 50 }, { do = "message", text = "Ore" }]
[[trigger]]
when = "destroyed"
object = "boss"
actions = [{ do = "win", seat = 1 }]
)";

constexpr std::string_view grid_seed = R"(type octile
height 7
width 26
map
.GS@......................
...........OTW............
..........................
..........................
..........................
............@.............
..........................
)";
constexpr std::string_view rows_seed = "version 1\n0\tmy maps/a.map\t26\t7\t0\t0\t2\t1\t2.41421356\n";

constexpr std::string_view scenario_seed = R"(map = "field"
seed = 7
army = [
  { seat = 0, unit = "tank", count = 9, area = [1, 2, 9.5, 7] },
  { seat = 0, unit = "worker", count = 2, area = [0, 0, 24, 8] },
  { seat = 2, unit = "turret", count = 1, area = [14, 2, 20, 6], stance = "hold_fire" },
]
order = [
  { tick = 1, army = [0, 1], kind = "attack", target = 2, queued = true },
  { tick = 0, army = 0, kind = "move", to = [15.5, 3.25], line_end = [15, 7], together = true },
]
)";

/// A match in which every table has rows.
const World& busy() {
  static const World world = busy_world();
  return world;
}

const std::shared_ptr<const Rules>& usual_rules() {
  static const auto rules = std::make_shared<const Rules>(parse_rules(standard_rules_text(), "rules"));
  return rules;
}

const std::shared_ptr<const Map>& usual_map() {
  static const auto map = std::make_shared<const Map>(parse_map(map_seed, "map"));
  return map;
}

Setup duel_on(std::shared_ptr<const Map> map, std::shared_ptr<const Rules> rules) {
  return {.rules = std::move(rules),
          .map = std::move(map),
          .seats = {{.bot = BotLevel::hard}, {.team = 1, .start = 1, .bot = BotLevel::easy}}};
}

/// A few ticks, or until the match has grown too large to be quick under the sanitizers.
void play_on(Simulation& simulation, const auto& commands_for) {
  constexpr i32 ticks = 10;
  constexpr Row most_rows = 4096;
  SerialExecutor executor;
  for (i32 tick = 0; tick < ticks && simulation.world().rows() <= most_rows; ++tick) {
    simulation.step(commands_for(simulation.world()), executor);
  }
}

void play_with_bots(Simulation simulation) {
  BotPlayers bots(*simulation.world().setup);
  play_on(simulation, [&](const World& world) { return bots.commands_for(world); });
}

void play_setup(Setup setup) { play_with_bots(Simulation(std::make_shared<const Setup>(std::move(setup)))); }

void use_map(Map map) {
  if (parse_map(write_map(map), "copy") != map) std::abort();
  for (const Finding& problem : survey(map, *usual_rules()).problems) {
    if (!map.bounds().contains(problem.place)) std::abort();
  }
  play_setup(duel_on(std::make_shared<const Map>(std::move(map)), usual_rules()));
}

void play_scenario(std::string_view text) {
  const Scenario scenario = parse_scenario(
      text, "scenario", {[](const std::string&) { return usual_map(); }, [](const auto&) { return usual_rules(); }});
  Simulation simulation(scenario.setup);
  ScenarioPlayer player(scenario);
  play_on(simulation, [&](const World& world) { return player.commands(world); });
}

/// Each four bytes are a column, a place in it and a new byte: few changes to a snapshot would leave it readable.
State patched_state(Input patches) {
  State state = busy();
  const std::vector<std::span<std::byte>> columns = writable_columns(state);
  for (; patches.size() >= 4; patches = patches.subspan(4)) {
    const std::span<std::byte> column = columns[patches[0] % columns.size()];
    column[(patches[1] + patches[2] * 256U) % column.size()] = std::byte{patches[3]};
  }
  return state;
}

/// With a true check after each record, as far as they are whole.
std::vector<u8> resealed(Input replay) {
  constexpr std::size_t signature_and_format = 15;
  const Input head = replay.first(std::min(replay.size(), signature_and_format));
  std::vector<u8> sealed(head.begin(), head.end());
  Unpacker file(replay.subspan(head.size()));
  try {
    for (u64 check = 0; !file.at_end(); file.next<u64>()) {
      const auto kind = file.next<u8>();
      const auto body = file.next<Input>();
      check = XXH3_64bits_withSeed(body.data(), body.size(), check + kind);
      Packer{sealed}(kind, body, check);
    }
  } catch (const DataError&) {
    sealed.push_back(0);
  }
  return sealed;
}

void play_replay(Input bytes) {
  const Replay replay = read_replay(resealed(bytes), "replay");
  SerialExecutor executor;
  Playback playback(replay, executor);
  while (playback.step()) replay.checksum_at(playback.world().tick());
  playback.seek(replay.last_tick_up_to(replay.last_tick() / 2));
}

void feed(Reader reader, Input bytes) {
  const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  switch (reader) {
    case Reader::map: return use_map(parse_map(text, "map"));
    case Reader::moving_ai_map: {
      Map map = parse_moving_ai_map(text, "map");
      settle(map);
      return use_map(std::move(map));
    }
    case Reader::moving_ai_rows: parse_moving_ai_scenario(text, "rows", parse_moving_ai_map(grid_seed, "map")); return;
    case Reader::scenario: return play_scenario(text);
    case Reader::rules:
      return play_setup(duel_on(usual_map(), std::make_shared<const Rules>(parse_rules(text, "rules"))));
    case Reader::setup: return play_setup(unpack_setup(compress(bytes)));
    case Reader::snapshot:
      return play_with_bots(
          {std::make_shared<const Setup>(duel_on(usual_map(), usual_rules())), load_snapshot(compress(bytes))});
    case Reader::state: {
      Simulation simulation(busy().setup, patched_state(bytes));
      return play_on(simulation, [](const World&) { return std::vector<SeatCommand>{}; });
    }
    case Reader::commands: {
      std::vector<SeatCommand> commands = unpack_lasting_commands(bytes, command_layouts());
      Simulation simulation(busy().setup, busy());
      return play_on(simulation, [&](const World&) { return std::exchange(commands, {}); });
    }
    case Reader::replay: return play_replay(bytes);
  }
}

/// With one number changed to one that is at some limit, which a change of bytes would seldom hit.
std::string with_extreme_number(std::string text, Random& random) {
  constexpr std::array extremes{"0",     "1",          "-1",  "2",   "6",    "7",    "15",    "16",    "23",
                                "24",    "32",         "255", "600", "1000", "1024", "10000", "28800", "1000000",
                                "32767", "2147483647", "0.9", "7.5", "0.25", "0.02", "0.001", "1e9"};
  const std::size_t first = text.find_first_of("0123456789", 1 + random.below(static_cast<u32>(text.size())));
  if (first == std::string::npos) return text;
  return text.replace(first, text.find_first_not_of("0123456789.", first) - first,
                      extremes[random.below(extremes.size())]);
}

void write_file_seeds(const std::filesystem::path& folder) {
  std::filesystem::create_directories(folder);
  int count = 0;
  // Each is fed first, so that one that no longer loads stops the run rather than weakening it.
  const auto write = [&](Reader reader, const auto& content) {
    const std::vector<u8> bytes(content.begin(), content.end());
    feed(reader, bytes);
    std::ofstream file(folder / std::to_string(count++), std::ios::binary);
    file.put(static_cast<char>(reader));
    file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  };
  write(Reader::map, map_seed);
  write(Reader::moving_ai_map, grid_seed);
  write(Reader::moving_ai_rows, rows_seed);
  write(Reader::scenario, scenario_seed);
  write(Reader::rules, standard_rules_text());
  write(Reader::state, std::array<u8, 4>{1, 0, 0, 0});
  Simulation chaos(busy().setup, busy());
  SerialExecutor executor;
  for (i32 turns = 0; turns < 12;) {
    const std::vector<SeatCommand> commands = chaos_commands(chaos.world());
    if (!commands.empty()) write(Reader::commands, pack_lasting_commands(commands));
    turns += commands.empty() ? 0 : 1;
    chaos.step(commands, executor);
  }

  const auto setup = std::make_shared<const Setup>(duel_on(usual_map(), usual_rules()));
  Simulation simulation(setup);
  const World& world = simulation.world();
  constexpr std::size_t largest_seed = 1 << 20;
  write(Reader::setup, decompress(pack_setup(*setup), largest_seed));
  ReplayWriter recording(*setup, 0);
  recording.add(Keyframe{0, 1, save_snapshot(world)});
  while (world.tick() < 8) {
    const std::vector<SeatCommand> commands = chaos_commands(world);
    simulation.step(commands, executor);
    recording.add(RecordedTurn{world.tick(), pack_lasting_commands(commands), 1});
  }
  recording.add(ControlEvent{world.tick(), ControlKind::chat, 0, "Zoë", "Hello"});
  const Keyframe moment{world.tick(), 1, save_snapshot(world), true};
  recording.add(moment);
  write(Reader::snapshot, decompress(moment.snapshot, largest_seed));
  write(Reader::replay, recording.take());
  write(Reader::replay, write_save(*setup, 0, moment));
}

}  // namespace
}  // namespace muster::sim::fuzz

/// The last argument is the corpus.
extern "C" int LLVMFuzzerInitialize(const int* count, char*** arguments) {
  const std::filesystem::path corpus = (*arguments)[*count - 1];
  if (*count > 1 && !std::filesystem::exists(corpus)) muster::sim::fuzz::write_file_seeds(corpus);
  return 0;
}

extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t max_size);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t max_size,
                                               unsigned seed) {
  namespace fuzz = muster::sim::fuzz;
  muster::sim::Random random(seed);
  const bool is_text = size > 0 && data[0] % fuzz::reader_count <= std::to_underlying(fuzz::Reader::rules);
  if (!is_text || random.below(3) == 0) return LLVMFuzzerMutate(data, size, max_size);
  return fuzz::with_extreme_number({data, data + size}, random).copy(reinterpret_cast<char*>(data), max_size);
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  namespace sim = muster::sim;
  if (size == 0) return 0;
  try {
    sim::fuzz::feed(sim::fuzz::Reader{static_cast<sim::u8>(data[0] % sim::fuzz::reader_count)}, {data + 1, size - 1});
  } catch (const sim::DataError& refusal) {
    if (std::string_view(refusal.what()).empty()) std::abort();
  }
  return 0;
}
