#include "sim/systems/deployment.hpp"

#include <fmt/format.h>

#include <numeric>

#include "sim/data/error.hpp"
#include "sim/systems/gathering.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/placement.hpp"
#include "sim/systems/reach.hpp"

namespace muster::sim {
namespace {

constexpr i32 furthest_base_shift = 16;

Vec2 map_centre(const World& world) { return world.map().bounds().box().centre(); }
Tile start_of(const World& world, Seat seat) { return world.map().starts[world.setup->seats[seat].start]; }

void place_map_objects(Context& context, bool units) {
  World& world = context.world;
  const auto& objects = world.map().objects;
  for (u32 index = 0; index < objects.size(); ++index) {
    const MapObject& object = objects[index];
    const TypeId type = *world.rules().find_type(object.type);
    const EntityType& prototype = world.rules().types[type];
    const bool is_ore = prototype.category == Category::deposit;
    if ((prototype.category == Category::unit) != units || (is_ore && world.setup->mode == Mode::battle) ||
        (object.seat != neutral_seat && object.seat >= world.seat_count())) {
      continue;
    }
    const Vec2 position = middle_of(girth_of(prototype.radius), object.at);
    const Row row = units ? place_unit(context, object.seat, type, clamped_to_map(world, position),
                                       angle_of(map_centre(world) - position))
                          : place_structure(context, is_ore ? neutral_seat : object.seat, type, object.at);
    if (row == no_row) continue;
    if (is_ore) world.entities.ore[row] = object.ore.value_or(prototype.ore);
    if (!object.name.empty()) {
      const u32 named = add_row(world.named_objects);
      world.named_objects.object[named] = index;
      world.named_objects.id[named] = world.entities.id[row];
    }
  }
}

void place_base(Context& context, Seat seat) {
  const World& world = context.world;
  const TypeId type = world.rules().start_building;
  const i32 half = world.rules().types[type].footprint / 2;
  const Tile wanted = start_of(world, seat) - Tile{half, half};
  Row base = no_row;
  for (i32 shift = 0; shift <= furthest_base_shift && base == no_row; ++shift) {
    TileRect::square(wanted, 1).grown(shift).for_each([&](Tile top_left) {
      if (base == no_row) base = place_structure(context, seat, type, top_left);
    });
  }
  if (base == no_row) throw DataError(fmt::format("the map has no room for a base at the start of seat {}", seat));
}

/// The open node that is nearest to a seat's start, in the largest region close by, on the side of the map's centre.
Tile muster_point(const Context& context, Seat seat, Girth girth) {
  const Pathfinder& pathfinder = *context.pathfinder;
  const Vec2 start = corner_of(start_of(context.world, seat));
  const Vec2 wanted = start + limited(map_centre(context.world) - start, half_tile);
  Region roomiest = no_region;
  TileRect::square(tile_at(start), 0).grown(max_footprint).for_each([&](Tile node) {
    const Region region = pathfinder.region(girth, node);
    if (pathfinder.region_area(girth, region) > pathfinder.region_area(girth, roomiest)) roomiest = region;
  });
  return pathfinder.nearest_in_region(girth, roomiest, node_at(girth, wanted), tile_at(map_centre(context.world)));
}

/// Round the seat's start, with those first in the list nearest to the map's centre.
void place_force(Context& context, SlotFinder& finder, Seat seat, std::span<const TypeCount> force) {
  const World& world = context.world;
  const Vec2 ahead = map_centre(world) - corner_of(start_of(world, seat));
  for (const Girth girth : {Girth::wide, Girth::narrow}) {
    std::vector<TypeId> members;
    for (const auto& [type, count] : force) {
      if (girth_of(world.rules().types[type].radius) == girth) members.insert(members.end(), count, type);
    }
    if (members.empty()) continue;
    std::vector<Vec2> slots;
    const Tile origin = muster_point(context, seat, girth);
    if (world.passability->open(girth, origin))
      finder.around(*world.passability, {.girth = girth}, origin, ahead, members.size(), slots);
    if (slots.size() < members.size()) {
      throw DataError(
          fmt::format("the map has room for {} of the {} units of seat {}", slots.size(), members.size(), seat));
    }
    std::ranges::sort(slots, {},
                      [&](Vec2 slot) { return std::tuple{-dot(slot, ahead), cross(slot, ahead), slot.x, slot.y}; });
    for (std::size_t member = 0; member < members.size(); ++member) {
      if (place_unit(context, seat, members[member], slots[member], angle_of(ahead)) == no_row) {
        throw DataError(fmt::format("a match holds at most {} entities", max_entities));
      }
    }
  }
}

std::vector<TypeCount> battle_force(const Setup& setup) {
  std::vector<TypeCount> force = setup.rules->battle_army;
  const i64 shares =
      std::transform_reduce(force.begin(), force.end(), i64{0}, std::plus{}, std::mem_fn(&TypeCount::count));
  i64 shares_so_far = 0;
  for (TypeCount& part : force) {
    const i64 before = setup.army_size * shares_so_far / shares;
    shares_so_far += part.count;
    part.count = static_cast<i32>(setup.army_size * shares_so_far / shares - before);
  }
  return force;
}

void place_scenario_armies(Context& context) {
  const World& world = context.world;
  const auto& armies = world.setup->armies;
  for (std::size_t index = 0; index < armies.size(); ++index) {
    const Army& army = armies[index];
    PointMean enemies;
    for (const Army& other : armies) {
      if (world.teams[other.seat] != world.teams[army.seat]) enemies.add(other.area.centre());
    }
    const i32 placed = place_army(context, army, enemies.empty() ? map_centre(world) : enemies.value());
    if (placed < army.count)
      throw DataError(fmt::format("the area of army {} has room for {} of its {}", index, placed, army.count));
  }
}

}  // namespace

void deploy(Context& context) {
  World& world = context.world;
  const Setup& setup = *world.setup;
  const Passability terrain = *world.passability;
  if (setup.mode == Mode::scenario) {
    context.pathfinder.emplace(terrain, terrain);
    place_scenario_armies(context);
    return;
  }

  place_map_objects(context, false);
  for (Seat seat = 0; seat < world.seat_count() && setup.mode == Mode::skirmish; ++seat) {
    place_base(context, seat);
    world.seats.ore[seat] = setup.rules->start_ore;
  }
  context.pathfinder.emplace(terrain, *world.passability);
  SlotFinder finder(world.map().bounds());
  const std::vector<TypeCount> force = setup.mode == Mode::battle ? battle_force(setup) : setup.rules->start_units;
  for (Seat seat = 0; seat < world.seat_count(); ++seat) place_force(context, finder, seat, force);

  rebuild_tree(context);
  take_stock(context);
  for (const Row worker : context.workers)
    gather_near(context, worker, corner_of(start_of(world, world.seat_of(worker))));
  place_map_objects(context, true);
}

}  // namespace muster::sim
