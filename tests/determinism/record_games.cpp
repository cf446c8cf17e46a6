// Records games into the current folder, and fails unless between them they use every command, order, event and column.

#include <fmt/format.h>

#include <set>
#include <utility>

#include "sim/bot/bot_players.hpp"
#include "sim/record/checksum.hpp"
#include "sim/record/replay.hpp"
#include "sim/record/snapshot.hpp"
#include "tests/determinism/whole_file.hpp"
#include "tests/sim/chaos.hpp"

namespace muster::sim {
namespace {

class Studio {
 public:
  Studio() {
    for (std::size_t kind = 0; kind < std::variant_size_v<Command>; ++kind) unused_.insert(label("command", kind));
    for (u8 kind = 0; kind <= std::to_underlying(OrderKind::research); ++kind) unused_.insert(label("order", kind));
    for (u8 kind = 0; kind <= std::to_underlying(EventKind::defeated); ++kind) unused_.insert(label("event", kind));
    for (const ColumnBytes& column : columns_of({})) unused_.insert(column_name(column.table, column.name));
  }

  /// Up to the victory, or else tick `last`.
  void record(const std::string& name, const std::shared_ptr<const Setup>& setup, Tick last, auto&& next_commands) {
    Simulation simulation(setup);
    const World& world = simulation.world();
    ReplayWriter writer(*setup);
    writer.add(Keyframe{0, checksum(world), save_snapshot(world)});
    SerialExecutor executor;
    for (Tick next_keyframe = 50; world.tick() < last && !world.over();) {
      if (world.tick() == next_keyframe) {
        writer.add(Keyframe{world.tick(), checksum(world), save_snapshot(world)});
        next_keyframe += next_keyframe / 2;
      }
      const std::vector<SeatCommand> commands = next_commands(world);
      simulation.step(commands, executor);
      writer.add(RecordedTurn{world.tick(), pack_lasting_commands(commands), checksum(world)});
      note_use(simulation, commands);
    }
    const std::vector<u8> bytes = writer.take();
    std::ofstream(name + ".game", std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    fmt::print(stderr, "Recorded {}: {} ticks, {} units at the end\n", name, world.tick(), world.unit_count());
  }

  const std::set<std::string>& unused() const { return unused_; }

 private:
  static std::string label(std::string_view what, std::size_t kind) { return fmt::format("{} {}", what, kind); }

  void note_use(const Simulation& simulation, std::span<const SeatCommand> commands) {
    if (unused_.empty()) return;
    for (const SeatCommand& given : commands) unused_.erase(label("command", given.command.index()));
    for (const Event& event : simulation.events()) unused_.erase(label("event", std::to_underlying(event.kind)));
    const std::vector<OrderKind>& orders = simulation.world().entities.order;
    for (const OrderKind kind : std::set(orders.begin(), orders.end()))
      unused_.erase(label("order", std::to_underlying(kind)));
    for (const ColumnBytes& column : columns_of(simulation.world())) {
      // What a column holds until a system writes to it is all zeros or all ones.
      if (std::ranges::any_of(column.bytes,
                              [](std::byte byte) { return byte != std::byte{0} && byte != std::byte{0xff}; }))
        unused_.erase(column_name(column.table, column.name));
    }
  }

  std::set<std::string> unused_;
};

/// With cheats, and every kind of trigger and action but a win.
std::shared_ptr<const Setup> scripted_chaos() {
  const auto setup = std::make_shared<Setup>(*chaos_setup(1, 6));
  const auto map = std::make_shared<Map>(*setup->map);
  map->triggers.push_back({.at = 300, .actions = {{.kind = ActionKind::remove, .object = "box"}}, .name = "opened"});
  map->triggers.push_back({.when = TriggerKind::destroyed, .object = "box", .actions = {{.text = "Gone"}}});
  map->triggers.push_back({.when = TriggerKind::owns,
                           .type = "tank",
                           .amount = 2,
                           .actions = {{.kind = ActionKind::goal, .text = "There", .area = {20, 20, 30, 30}}}});
  map->triggers.push_back({.when = TriggerKind::mined,
                           .amount = 10,
                           .actions = {{.kind = ActionKind::damage, .area = {20, 20, 40, 40}, .amount = 30}},
                           .after = "opened"});
  setup->map = map;
  setup->cheats = true;
  return setup;
}

std::vector<SeatCommand> chaos_and_cheats(const World& world) {
  std::vector<SeatCommand> commands = chaos_commands(world);
  if (const Tick turn = world.tick() / 200; world.tick() % 200 == 199 && turn < std::to_underlying(CheatKind::win))
    commands.push_back({0, Cheat{static_cast<CheatKind>(turn), 0, type_id("tank"), 3, middle_of(Tile{30, 30})}});
  if (world.tick() == seconds(80)) commands.push_back({2, Surrender{}});
  if (world.tick() == seconds(90)) commands.push_back({0, Cheat{.kind = CheatKind::win, .seat = 1, .amount = 1}});
  return commands;
}

void record_bots(Studio& studio, const std::string& name, const std::string& map, std::vector<BotLevel> levels,
                 i32 army, Tick last) {
  const auto setup = std::make_shared<Setup>(
      Setup{.rules = std::make_shared<const Rules>(parse_rules(standard_rules_text(), "the standard rules")),
            .map = std::make_shared<const Map>(parse_map(whole_file(MUSTER_SOURCE_DIR "/maps/" + map), map)),
            .mode = army == 0 ? Mode::skirmish : Mode::battle,
            .army_size = army});
  for (u8 seat = 0; seat < levels.size(); ++seat)
    setup->seats.push_back({.name = "Bot", .team = static_cast<Team>(seat % 2), .start = seat, .bot = levels[seat]});
  BotPlayers bots(*setup);
  studio.record(name, setup, last, [&](const World& world) { return bots.commands_for(world); });
}

bool record_games() {
  using enum BotLevel;
  Studio studio;
  studio.record("commands", scripted_chaos(), seconds(100), chaos_and_cheats);
  studio.record("crowd", chaos_setup(2, 280), seconds(6), chaos_commands);
  record_bots(studio, "skirmish", "twin_fords.toml", {hard, easy}, 0, seconds(15 * 60));
  record_bots(studio, "battle", "four_lakes.toml", {hard, normal, normal, hard}, 200, seconds(90));
  if (!studio.unused().empty()) fmt::print(stderr, "No game uses: {}\n", fmt::join(studio.unused(), ", "));
  return studio.unused().empty();
}

}  // namespace
}  // namespace muster::sim

int main() try { return muster::sim::record_games() ? 0 : 1; } catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 2;
}
