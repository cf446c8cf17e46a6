#include "app/bench/duels_bench.hpp"

#include <cmath>

#include "app/cli/json.hpp"
#include "app/cli/progress.hpp"
#include "app/files/content.hpp"
#include "sim/bot/arsenal.hpp"
#include "sim/data/scenario_builder.hpp"
#include "sim/simulation.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {
namespace {

constexpr sim::Tick longest_duel = 180 * sim::ticks_per_second;
constexpr sim::Tick between_duel_orders = 5 * sim::ticks_per_second;
/// Beyond any sight or range.
constexpr int duel_gap = 36;

std::shared_ptr<const sim::Setup> duel_setup(const std::shared_ptr<const sim::Rules>& rules,
                                             const std::array<sim::TypeId, 2>& types, int ore) {
  std::array<int, 2> counts{};
  std::array<int, 2> sides{};
  for (sim::Seat seat = 0; seat < 2; ++seat) {
    const sim::EntityType& type = rules->types[types[seat]];
    const int cost = std::max(type.cost, 1);
    counts[seat] = std::max((ore + cost / 2) / cost, 1);
    sides[seat] = (type.radius * 3 * static_cast<int>(std::ceil(std::sqrt(counts[seat])))).ceil();
  }
  const int half = std::max(sides[0], sides[1]) + duel_gap;
  sim::ScenarioBuilder field(rules, 2 * half, 2 * half);
  for (sim::Seat seat = 0; seat < 2; ++seat) {
    const sim::Fixed half_side = sim::half_tile * sides[seat];
    const sim::Fixed offset = sim::half_tile * duel_gap + half_side;
    const sim::Vec2 middle = sim::corner_of({half, half}) + sim::Vec2{seat == 0 ? -offset : offset, {}};
    field.add_army(seat, rules->types[types[seat]].name, counts[seat], sim::Box::around(middle, half_side));
  }
  return field.build().setup;
}

struct DuelSide {
  std::vector<sim::EntityId> idle;
  sim::i64 health = 0;
  sim::Vec2 somewhere;
};

DuelSide duel_side(const sim::World& world, sim::Seat seat) {
  DuelSide side;
  world.for_each_of(seat, sim::trait::alive, [&](sim::Row row) {
    if (world.entities.order[row] == sim::OrderKind::stop) side.idle.push_back(world.entities.id[row]);
    side.health += world.entities.health[row];
    side.somewhere = world.entities.position[row];
  });
  return side;
}

/// Two blocks of equal cost fight on open ground. Returns the part of its health that the first has left, less that of
/// the second, in percent.
int duel(const std::shared_ptr<const sim::Rules>& rules, sim::TypeId first, sim::TypeId second, int ore) {
  sim::Simulation simulation(duel_setup(rules, {first, second}, ore));
  const sim::World& world = simulation.world();
  sim::SerialExecutor executor;
  const std::array whole{duel_side(world, 0).health, duel_side(world, 1).health};
  while (world.tick() < longest_duel && world.seats.units[0] > 0 && world.seats.units[1] > 0) {
    std::vector<sim::SeatCommand> commands;
    for (sim::Seat seat = 0; seat < 2 && world.tick() % between_duel_orders == 0; ++seat) {
      const auto enemy = static_cast<sim::Seat>(1 - seat);
      const sim::Vec2 to =
          world.tick() == 0 ? world.setup->armies[enemy].area.centre() : duel_side(world, enemy).somewhere;
      sim::CommandWriter writer(sim::CommandWriter::Author::person);
      writer.add(duel_side(world, seat).idle, world.tick(), sim::Order{.kind = sim::OrderKind::attack_move, .to = to});
      for (sim::Command& command : writer.take()) commands.push_back({seat, std::move(command)});
    }
    simulation.step(commands, executor);
  }
  const auto percent_left = [&](sim::Seat seat) {
    return (duel_side(world, seat).health * 100 + whole[seat] - 1) / whole[seat];
  };
  return static_cast<int>(percent_left(0) - percent_left(1));
}

}  // namespace

ExitStatus bench_duels(const DuelsOptions& options, const GlobalOptions& global) {
  const auto rules = load_rules(options.rules);
  std::vector<sim::TypeId> types = sim::bot::Arsenal(*rules).fighters();
  std::ranges::sort(types);
  std::vector margins(types.size(), std::vector<int>(types.size()));
  {
    Progress progress("Fighting", types.size());
    for (std::size_t row = 0; row < types.size(); ++row) {
      progress.show(row);
      for (std::size_t column = 0; column < row; ++column) {
        margins[row][column] = duel(rules, types[row], types[column], options.ore);
        margins[column][row] = -margins[row][column];
      }
    }
  }

  const auto name = [&](std::size_t index) { return rules->types[types[index]].name; };
  fmt::print("Each side costs {} ore. +N: the row's unit wins with N% of its health left.\n\n| |", options.ore);
  for (std::size_t column = 0; column < types.size(); ++column) fmt::print(" {} |", name(column));
  fmt::print("\n|---|");
  for (std::size_t column = 0; column < types.size(); ++column) fmt::print("---|");
  Json table = Json::object();
  for (std::size_t row = 0; row < types.size(); ++row) {
    fmt::print("\n| {} |", name(row));
    for (std::size_t column = 0; column < types.size(); ++column) {
      fmt::print(" {} |", row == column ? "" : fmt::format("{:+}", margins[row][column]));
      if (row != column) table[name(row)][name(column)] = margins[row][column];
    }
  }
  fmt::print("\n");
  if (global.json) print_json({{"margins", table}});
  return ExitStatus::success;
}

}  // namespace muster::app
