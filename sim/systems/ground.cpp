#include "sim/systems/ground.hpp"

#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// Enough to reach a corner from the tile across it.
constexpr Fixed working_reach = Fixed::ratio(5, 8);

void set_ground_blocked(Context& context, const TileRect& area, bool blocked) {
  auto& shared = context.world.passability;
  auto own =
      shared.use_count() == 1 ? std::const_pointer_cast<Passability>(shared) : std::make_shared<Passability>(*shared);
  own->set_blocked(area, blocked);
  if (context.pathfinder) context.pathfinder->repair(*own, area);
  shared = std::move(own);
}

void count_vital(World& world, Row row, i32 change) {
  if (world.has(row, trait::building) && world.type_of(row).vital)
    world.seats.vital_buildings[world.seat_of(row)] += change;
}

/// The nodes round a footprint, with the regions that they were in before it was blocked.
class Surroundings {
 public:
  Surroundings(const Pathfinder& pathfinder, const TileRect& footprint) : pathfinder_(pathfinder) {
    for (const Girth girth : girths) {
      for_each_node_beside(footprint, girth, [&](Tile node) {
        nodes_[count_++] = {{false, girth, pathfinder.region(girth, node)}, node};
      });
    }
  }

  /// Where a unit that was in `before` belongs now that the footprint is blocked.
  std::optional<Vec2> refuge(Domain before, Vec2 position) const {
    const auto room_at = [&](Tile node) {
      return std::min(pocket_area, pathfinder_.region_area(before.girth, pathfinder_.region(before.girth, node)));
    };
    u32 most_room = room_at(node_at(before.girth, position));
    Vec2 best = position;
    for (const auto& [domain, node] : std::span{nodes_}.first(count_)) {
      if (domain != before) continue;
      const Vec2 place = middle_of(before.girth, node);
      const u32 room = room_at(node);
      if (room > most_room ||
          (room == most_room && distance_squared(place, position) < distance_squared(best, position))) {
        most_room = room;
        best = place;
      }
    }
    return most_room == 0 ? std::nullopt : std::optional{best};
  }

 private:
  const Pathfinder& pathfinder_;
  std::array<std::pair<Domain, Tile>, std::size_t{8} * (max_footprint + 2)> nodes_;
  std::size_t count_ = 0;
};

bool block_and_clear(Context& context, const TileRect& footprint) {
  World& world = context.world;
  Entities& entities = world.entities;
  // By rows, since the quadtree lacks this tick's moves and births.
  const Box nearby = footprint.grown(2).box();
  context.recruits.clear();
  for (Row row = 0; row < world.rows(); ++row) {
    if ((entities.traits[row] & (trait::unit | trait::flies)) == trait::unit &&
        nearby.contains(entities.position[row])) {
      context.recruits.push_back({.row = row, .domain = domain_of(world, *context.pathfinder, row)});
    }
  }
  const Surroundings surroundings(*context.pathfinder, footprint);
  set_ground_blocked(context, footprint, true);
  for (Recruit& bystander : context.recruits) {
    const auto refuge = surroundings.refuge(bystander.domain, entities.position[bystander.row]);
    if (!refuge) {
      set_ground_blocked(context, footprint, false);
      return false;
    }
    bystander.slot = *refuge;
  }
  for (const Recruit& bystander : context.recruits) {
    entities.position[bystander.row] =
        world.passability->slide(bystander.slot, {}, world.stats_of(bystander.row).radius);
    entities.gait[bystander.row] |= gait::overlapping | gait::rethink;
  }
  return true;
}

}  // namespace

bool is_vacant(const World& world, const TileRect& area) {
  bool vacant = true;
  area.for_each([&](Tile tile) { vacant = vacant && world.passability->open(tile); });
  return vacant;
}

bool claim_ground(Context& context, Row row) {
  World& world = context.world;
  if (!context.pathfinder) {
    set_ground_blocked(context, world.footprint_of(row), true);
  } else if (!block_and_clear(context, world.footprint_of(row))) {
    return false;
  }
  world.entities.traits[row] |= trait::solid;
  count_vital(world, row, 1);
  return true;
}

void release_ground(Context& context, Row row) {
  set_ground_blocked(context, context.world.footprint_of(row), false);
  count_vital(context.world, row, -1);
}

void match_ground(Context& context, const World& other) {
  const World& own = context.world;
  if (own.passability == other.passability) return;
  const auto set_those_only_in = [&](const World& world, const World& without, bool blocked) {
    for (Row row = 0; row < world.rows(); ++row) {
      if (!world.has(row, trait::solid)) continue;
      const TileRect footprint = world.footprint_of(row);
      if (row >= without.rows() || !without.has(row, trait::solid) || without.footprint_of(row) != footprint)
        set_ground_blocked(context, footprint, blocked);
    }
  };
  set_those_only_in(own, other, false);
  set_those_only_in(other, own, true);
}

std::optional<Vec2> doorstep(const Context& context, Row unit, Row other) {
  const World& world = context.world;
  const Domain domain = domain_of(world, *context.pathfinder, unit);
  const Vec2 from = world.entities.position[unit];
  const bool of_unit = world.has(other, trait::unit);
  const TileRect footprint =
      of_unit ? TileRect::square(tile_at(world.entities.position[other]), 1) : world.footprint_of(other);
  std::optional<Vec2> nearest;
  for_each_node_beside(footprint, domain.girth, [&](Tile node) {
    const Vec2 place = middle_of(domain.girth, node);
    if ((!nearest || distance_squared(place, from) < distance_squared(*nearest, from)) &&
        context.pathfinder->region(domain.girth, node) == domain.region) {
      nearest = place;
    }
  });
  return nearest;
}

Approach approach(Context& context, Row worker, Row other) {
  World& world = context.world;
  Entities& entities = world.entities;
  const bool of_unit = world.has(other, trait::unit);
  const Fixed reach = of_unit ? 2_tiles : working_reach;
  const bool walking = (entities.gait[worker] & gait::walking) != 0;
  if (is_in_reach(world, worker, other, reach)) {
    if (walking) halt(entities, worker);
    return Approach::arrived;
  }
  const bool left_behind =
      of_unit && context.is_due(worker, 32) && !within(entities.goal[worker], entities.position[other], 3_tiles);
  if (walking && !left_behind) return Approach::on_the_way;
  const auto place = doorstep(context, worker, other);
  if (!place) return Approach::unreachable;
  walk_to(entities, worker, *place);
  return Approach::on_the_way;
}

}  // namespace muster::sim
