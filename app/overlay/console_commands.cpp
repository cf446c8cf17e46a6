#include "app/overlay/console_commands.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "app/files/recorder.hpp"
#include "app/match/room.hpp"
#include "app/text/folding.hpp"
#include "sim/data/map_faults.hpp"
#include "sim/data/number_text.hpp"
#include "sim/data/text.hpp"
#include "sim/record/checksum.hpp"

namespace muster::app {
namespace {

/// Says, in the player's language, what is wrong with a line.
class ConsoleError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// One line being run.
class Invocation {
 public:
  Invocation(const HudContext& context, std::span<const std::string_view> words) : hud(context), words_(words) {}

  int number(int least, int most, std::optional<int> fallback = {}) {
    if (words_.empty() && fallback) return *fallback;
    const std::string_view word = next_word();
    const std::optional<int> value = sim::parse_number<int>(word);
    if (!value || *value < least || *value > most) throw ConsoleError(tr("console.bad_number", word, least, most));
    return *value;
  }

  sim::TypeId type() {
    const sim::Rules& rules = hud.view().rules();
    const std::string_view word = next_word();
    std::vector<std::string_view> names;
    for (const sim::EntityType& known : rules.types) {
      if (folded(known.name, "_-") == folded(word, "_-")) return static_cast<sim::TypeId>(names.size());
      names.emplace_back(known.name);
    }
    throw ConsoleError(tr("console.bad_type", word, fmt::format("{}", fmt::join(names, ", "))));
  }

  sim::Seat seat() {
    return static_cast<sim::Seat>(number(0, hud.world.seat_count() - 1, hud.view().seat().value_or(0)));
  }

  /// It acts where the pointer is.
  void send(sim::Cheat cheat) const {
    if (!hud.view().setup().cheats) throw ConsoleError(tr("console.no_cheats"));
    if (!hud.controller.has_command()) throw ConsoleError(tr("console.no_seat"));
    cheat.at =
        render::to_vec2(render::to_rect(hud.view().map().bounds()).grown(-0.5F).clamp(hud.controller.pointed_place()));
    hud.controller.send(cheat);
  }

  void say(std::string_view text) const { hud.shell.log().info(text); }

  const HudContext& hud;

 private:
  std::string_view next_word() {
    if (words_.empty()) throw ConsoleError(tr("console.too_short"));
    return std::exchange(words_, words_.subspan(1)).front();
  }

  std::span<const std::string_view> words_;
};

struct ConsoleCommand {
  /// Its name, then a word for each argument.
  std::string_view usage;
  std::string_view help_key;
  void (*run)(Invocation&);

  std::string_view name() const { return usage.substr(0, usage.find(' ')); }
};

void list_console_commands(Invocation& line);

void say_checksum(Invocation& line) {
  line.say(tr("console.checksum", line.hud.world.tick(), checksum_text(sim::checksum(line.hud.world))));
}

void say_place(Invocation& line) {
  const Point place = line.hud.controller.pointed_place();
  line.say(fmt::format("{:.2f} {:.2f}", place.x, place.y));
}

void look_at_tile(Invocation& line) {
  const sim::Map& map = line.hud.view().map();
  const sim::Tile tile{line.number(0, map.width - 1), line.number(0, map.height - 1)};
  line.hud.camera.look_at(render::to_point(sim::corner_of(tile)) + 0.5F);
}

void ask_for_speed(Invocation& line) {
  const auto percent = static_cast<sim::u32>(line.number(min_speed_percent, max_speed_percent));
  Room* room = line.hud.match.room();
  if (room == nullptr || !line.hud.controller.has_command()) throw ConsoleError(tr("console.no_seat"));
  room->ask(SetSpeed{percent});
}

constexpr auto console_commands = std::to_array<ConsoleCommand>({
    {"help", "console.help_help", list_console_commands},
    {"checksum", "console.checksum_help", say_checksum},
    {"where", "console.where_help", say_place},
    {"look X Y", "console.look_help", look_at_tile},
    {"speed PERCENT", "console.speed_help", ask_for_speed},
    {"ore [AMOUNT] [SEAT]", "console.ore_help",
     [](Invocation& line) {
       const int amount = line.number(1, sim::max_amount, 10'000);
       line.send({.kind = sim::CheatKind::ore, .seat = line.seat(), .amount = amount});
     }},
    {"spawn TYPE [COUNT] [SEAT]", "console.spawn_help",
     [](Invocation& line) {
       const sim::TypeId type = line.type();
       const int count = line.number(1, sim::max_spawn_count, 1);
       line.send({sim::CheatKind::spawn, line.seat(), type, count});
     }},
    {"destroy [RADIUS]", "console.destroy_help",
     [](Invocation& line) {
       line.send({.kind = sim::CheatKind::destroy, .amount = line.number(1, sim::max_map_side, 2)});
     }},
    {"reveal [SECONDS]", "console.reveal_help",
     [](Invocation& line) {
       const int seconds = line.number(1, sim::max_trigger_time / sim::ticks_per_second, 600);
       line.send({.kind = sim::CheatKind::reveal, .seat = line.seat(), .amount = seconds});
     }},
    {"win [SEAT]", "console.win_help",
     [](Invocation& line) { line.send({.kind = sim::CheatKind::win, .seat = line.seat(), .amount = 1}); }},
});

void list_console_commands(Invocation& line) {
  for (const ConsoleCommand& command : console_commands)
    line.say(fmt::format("{}: {}", command.usage, tr(command.help_key)));
}

}  // namespace

void run_console_line(const HudContext& hud, std::string_view line) {
  const std::vector<std::string_view> words = sim::words_of(line);
  if (words.empty()) return;
  Log& log = hud.shell.log();
  log.info(fmt::format("> {}", line));
  const std::string name = folded(words.front());
  const auto* command = std::ranges::find(console_commands, name, &ConsoleCommand::name);
  if (command == console_commands.end()) return log.warn(tr("console.unknown", words.front()));
  try {
    if (words.size() > sim::words_of(command->usage).size()) throw ConsoleError(tr("console.too_long"));
    Invocation invocation{hud, std::span{words}.subspan(1)};
    command->run(invocation);
  } catch (const ConsoleError& error) {
    log.warn(fmt::format("{}: {}", command->usage, error.what()));
  }
}

std::string completed_console_line(std::string_view line) {
  const auto begins_so = [&](const ConsoleCommand& command) { return command.name().starts_with(line); };
  if (std::ranges::count_if(console_commands, begins_so) != 1) return std::string{line};
  return fmt::format("{} ", std::ranges::find_if(console_commands, begins_so)->name());
}

}  // namespace muster::app
