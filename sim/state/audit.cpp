#include "sim/state/audit.hpp"

#include <fmt/format.h>

#include "sim/data/error.hpp"

namespace muster::sim {
namespace {

void require(bool holds, std::string_view what) {
  if (!holds) throw DataError(fmt::format("the saved state is broken: {}", what));
}

bool all_within(const auto& values, i64 least, i64 most) {
  return std::ranges::all_of(
      values, [&](auto value) { return static_cast<i64>(value) >= least && static_cast<i64>(value) <= most; });
}

bool all_inside(const std::vector<Vec2>& points, const Box& box) {
  return std::ranges::all_of(points, [&](Vec2 point) { return box.contains(point); });
}

bool is_inside(const TileRect& area, const World& world) { return area.clipped_to(world.map().bounds()) == area; }

void audit_task(const World& world, const Task& task, Traits owner) {
  const Rules& rules = world.rules();
  const bool makes = task.kind == OrderKind::produce || task.kind == OrderKind::reorder;
  require(task.kind <= OrderKind::research, "an unknown order");
  require(!makes || (task.subject < rules.types.size() && rules.types[task.subject].category == Category::unit),
          "a job for an unknown unit");
  require(task.kind != OrderKind::research || task.subject < rules.upgrades.size(), "an unknown upgrade");
  require((task.kind != OrderKind::gather && task.kind != OrderKind::repair) || (owner & trait::worker) != 0,
          "work without a worker");
}

void audit_entity(const World& world, Row row) {
  const Entities& entities = world.entities;
  require(entities.type[row] < world.rules().types.size(), "an unknown type");
  const EntityType& type = world.type_of(row);
  constexpr Traits changing = trait::solid | trait::unfinished | trait::planned | trait::repeats;
  const bool is_unit = type.category == Category::unit;
  require((entities.traits[row] & ~(is_unit ? 0 : changing)) == traits_of(type), "traits that its type lacks");
  require(is_unit ? world.map().bounds().contains(tile_at(entities.position[row]))
                  : is_inside(world.footprint_of(row), world),
          "an entity off the map");
  require(type.weapon || !entities.target[row], "a target without a weapon");
  require(entities.health[row] > 0, "an entity without health");
  require(type.category != Category::deposit || world.seat_of(row) == neutral_seat, "ore with an owner");
}

void audit_entities(const World& world) {
  const Entities& entities = world.entities;
  require(world.rows() % page_rows == 0, "a part of a page");
  std::array<u32, max_seats + 1> slots{};
  for (Row row = 0; row < world.rows(); ++row) {
    const Seat seat = world.seat_of(row / page_rows * page_rows);
    require(seat < world.seat_count() || seat == neutral_seat, "an entity of no seat");
    require(world.seat_of(row) == seat && entities.id[row].slot() == slots[seat]++, "an id out of place");
    require(entities.leg[row] == no_link || entities.leg[row] < row_count(world.waypoints),
            "a route that is not there");
    require(entities.traits[row] != 0 || entities.selected[row] == 0, "a selection of nothing");
    if (entities.traits[row] != 0) audit_entity(world, row);
    audit_task(world, world.current_task(row), entities.traits[row]);
  }
  for (Seat seat = 0; seat <= neutral_seat; ++seat)
    require(world.seats.first_free_slot[seat] <= slots[seat], "a free slot that is not there");
  require(all_within(entities.health, 0, 2 * i64{max_amount}) && all_within(entities.ore, 0, max_amount) &&
              all_within(entities.progress, 0, i64{max_duration} * 100) &&
              all_within(entities.reload, 0, i64{max_duration} * 100),
          "an amount out of range");
}

/// Every waiting task is in exactly one list.
void audit_queues(const World& world) {
  std::vector<bool> listed(row_count(world.queued));
  const auto follow = [&](u32 link, Traits owner) {
    for (; link != no_link; link = world.queued.next[link]) {
      require(link < listed.size() && !listed[link], "a tangled queue");
      listed[link] = true;
      audit_task(world, world.queued.task(link), owner);
    }
  };
  follow(world.globals.free_queued[0], 0);
  for (Row row = 0; row < world.rows(); ++row) follow(world.entities.queue[row], world.entities.traits[row]);
}

void audit_records(const World& world) {
  const Rules& rules = world.rules();
  for (u32 shot = 0; shot < row_count(world.shots); ++shot) {
    const TypeId type = world.shots.shooter_type[shot];
    require(
        type < rules.types.size() && rules.types[type].weapon && world.shots.shooter[shot].seat() < world.seat_count(),
        "a shot from nothing");
  }
  for (u32 memory = 0; memory < row_count(world.memories); ++memory) {
    const TypeId type = world.memories.type[memory];
    require(type < rules.types.size() && world.memories.id[memory].seat() <= neutral_seat &&
                is_inside(footprint_at(world.memories.position[memory], rules.types[type].footprint), world),
            "a memory of nothing");
  }
  for (const TileRect& area : world.reveals.area) require(is_inside(area, world), "a reveal off the map");
  require(all_within(world.named_objects.object, 0, std::ssize(world.map().objects) - 1) &&
              all_within(world.named_objects.destroyed_by, 0, neutral_seat),
          "an unknown map object");
  require(world.waypoints.last.empty() || world.waypoints.is_last(row_count(world.waypoints) - 1),
          "a route without an end");
}

void audit_seats(const World& world) {
  const Seats& seats = world.seats;
  constexpr i64 most_ore = i64{1} << 56;
  for (const auto* column : {&seats.ore, &seats.mined, &seats.received, &seats.spent})
    require(all_within(*column, -most_ore, most_ore), "too much ore");
  for (const auto* column : {&seats.entities, &seats.units, &seats.vital_buildings})
    require(all_within(*column, 0, max_entities), "too many entities");
  for (const auto* column : {&seats.units_made, &seats.kills, &seats.losses})
    require(all_within(*column, 0, 1 << 30), "a count out of range");
  require(all_within(seats.power_supplied, 0, most_ore), "negative power");
}

}  // namespace

void audit(const World& world) {
  require(row_count(world.globals) == 1 && row_count(world.seats) == neutral_seat + 1U, "tables are missing");
  require(row_count(world.fog) == static_cast<u32>(world.fog_width() * world.fog_height()) &&
              row_count(world.triggers) <= world.map().triggers.size(),
          "it belongs to another map");
  require(world.globals.winner[0] < max_seats || world.globals.winner[0] == no_team, "an unknown winner");
  const Box map = world.map().bounds().box();
  for (const auto* points : {&world.entities.position, &world.entities.goal, &world.queued.goal, &world.waypoints.left,
                             &world.waypoints.right, &world.shots.from, &world.shots.to, &world.memories.position}) {
    require(all_inside(*points, map), "a place off the map");
  }
  require(all_inside(world.entities.via, map.grown(Fixed::whole(max_map_side))), "a place off the map");
  audit_seats(world);
  audit_entities(world);
  audit_queues(world);
  audit_records(world);
}

}  // namespace muster::sim
