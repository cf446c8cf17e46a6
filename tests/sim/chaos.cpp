#include "tests/sim/chaos.hpp"

namespace muster::sim {
namespace {

class Mischief {
 public:
  Mischief(const World& world, Seat seat)
      : world_(world), seat_(seat), random_((world.setup->seed << 32U) + u64{world.tick()} * 4 + seat) {}

  /// Braces fix the order of the draws, which arguments would not.
  Command next() {
    const auto selection = static_cast<Register>(any(selection_registers));
    switch (random_.below(16)) {
      case 0:
      case 1: return select(selection);
      case 2:
      case 3:
      case 4: return Build{selection, static_cast<TypeId>(8 + any(8)), tile_at(near_own()), often(2)};
      case 5:
      case 6: return Produce{selection, static_cast<TypeId>(any(8)), static_cast<u8>(any(4))};
      case 7:
        return often(2) ? Command{Research{selection, static_cast<UpgradeId>(any(7))}} : SetRepeat{selection, often(2)};
      case 8:
        return often(2) ? Command{Cancel{entity(), static_cast<u8>(any(3))}}
                        : SetStance{selection, static_cast<Stance>(any(3))};
      case 9: return GiveOre{static_cast<Seat>(any(3)), any(200)};
      default:
        return Order{selection, static_cast<OrderKind>(any(9)),
                     often(3),  often(4),
                     point(),   often(5) ? std::optional{point()} : std::nullopt,
                     entity()};
    }
  }
  bool often(u32 one_in) { return random_.below(one_in) == 0; }

 private:
  i32 any(i32 bound) { return often(30) ? static_cast<i32>(random_.next()) : random_.between(0, bound - 1); }
  Vec2 point() { return {{any(world_.map().width * Fixed::one)}, {any(world_.map().height * Fixed::one)}}; }

  Row any_row() {
    const auto items = world_.tree.items();
    return items[random_.below(static_cast<u32>(items.size()))].row;
  }
  EntityId entity() { return often(20) ? EntityId{static_cast<u32>(random_.next())} : world_.entities.id[any_row()]; }
  Vec2 near_own() {
    const Row row = any_row();
    return world_.seat_of(row) != seat_
               ? point()
               : world_.entities.position[row] + corner_of({random_.between(-4, 2), random_.between(-4, 2)});
  }

  Select select(Register selection) {
    Select command{selection, often(10) ? static_cast<Tick>(any(100)) : world_.tick()};
    const u32 sparseness = 1 + random_.below(6);
    for (u32 slot = 0; slot < (world_.pages[seat_].size() + 1) * page_rows; ++slot) {
      if (often(sparseness)) command.slots.push_back(slot);
    }
    return command;
  }

  const World& world_;
  Seat seat_;
  Random random_;
};

}  // namespace

std::shared_ptr<const Setup> chaos_setup(u64 seed, i32 army) {
  const i32 side = 56 + 8 * static_cast<i32>(square_root(army));
  ScenarioBuilder field(test_rules(), side, side);
  Random random(seed);
  const auto any_tile = [&] { return Tile{random.between(0, side - 2), random.between(0, side - 2)}; };
  for (i32 rock = 0; rock < side; ++rock) {
    const Tile at = any_tile();
    field.paint(TileRect::square(at, random.between(1, 3)), Terrain::forest);
  }
  field.map.starts = {{12, 12}, {side - 12, side - 12}, {12, side - 12}};
  for (Seat seat = 0; seat < 3; ++seat) {
    const Tile start = field.map.starts[seat];
    field.paint(TileRect::square(start, 0).grown(9), Terrain::grass);
    field.setup.seats.push_back({.name = "Player", .team = static_cast<Team>(seat % 2), .start = seat});
    field.map.objects.push_back({.type = "ore", .at = start + Tile{-8, 0}, .ore = 60});
    field.map.objects.push_back({.type = "ore", .at = start + Tile{-8, 3}});
    field.map.objects.push_back({.type = "factory", .at = start + Tile{4, -8}, .seat = seat});
    field.map.objects.push_back({.type = "laboratory", .at = start + Tile{-2, -8}, .seat = seat});
    field.map.objects.push_back({.type = "boulder", .at = any_tile()});
    Trigger gift{.actions = {{.kind = ActionKind::grant, .seat = seat, .amount = 6000}}};
    for (const EntityType& type : std::span{field.setup.rules->types}.first(8)) {
      const TileRect area = TileRect::square(start, 0).grown(side / 4).clipped_to(field.map.bounds());
      gift.actions.push_back(
          {.kind = ActionKind::spawn, .seat = seat, .type = type.name, .area = area, .amount = army});
    }
    field.map.triggers.push_back(gift);
  }
  field.map.objects.push_back({.type = "crate", .at = {14, 20}, .name = "box"});
  field.map.triggers.push_back(
      {.when = TriggerKind::entered,
       .area = {20, 20, 36, 36},
       .repeat = seconds(4),
       .actions = {{.kind = ActionKind::reveal, .area = {0, 0, 30, 30}, .duration = seconds(5)}}});
  field.setup.mode = Mode::skirmish;
  field.setup.seed = seed;
  return field.build().setup;
}

std::vector<SeatCommand> chaos_commands(const World& world) {
  std::vector<SeatCommand> commands;
  for (Seat seat = 0; seat <= world.seat_count(); ++seat) {
    Mischief mischief(world, seat);
    while (mischief.often(5)) commands.push_back({seat, mischief.next()});
  }
  return commands;
}

World busy_world() {
  Simulation simulation(chaos_setup(6, 8));
  const World& world = simulation.world();
  const auto has_empty_table = [&] {
    bool empty = false;
    for_each_table(world, [&](std::string_view, const auto& table) { empty = empty || row_count(table) == 0; });
    return empty;
  };
  SerialExecutor executor;
  while (has_empty_table() && world.tick() < seconds(120)) simulation.step(chaos_commands(world), executor);
  return world;
}

}  // namespace muster::sim
