#include "sim/systems/placement.hpp"

#include "sim/systems/ground.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/reach.hpp"

namespace muster::sim {
namespace {

bool can_stand(const World& world, const EntityType& type, Vec2 position) {
  if (type.category != Category::unit)
    return is_vacant(world, footprint_at(position + Vec2{half_tile, half_tile}, type.footprint));
  const Girth girth = girth_of(type.radius);
  return type.flies || world.passability->open(girth, node_at(girth, position));
}

/// The middles of about `cells` equal cells of `area` where `type` can stand, row by row.
void open_lattice(const World& world, const EntityType& type, const Box& area, i64 cells, std::vector<Vec2>& places) {
  const i64 width = std::max(1, (area.max.x - area.min.x).raw);
  const i64 height = std::max(1, (area.max.y - area.min.y).raw);
  const i64 columns = std::clamp<i64>((square_root(static_cast<u64>(4 * cells * width / height)) + 1) / 2, 1, cells);
  const i64 rows = (cells + columns - 1) / columns;
  // From the centre outward, so that mirrored areas round alike.
  const auto offset = [](i64 extent, i64 index, i64 count) {
    return Fixed{static_cast<i32>(extent * (2 * index + 1 - count) / (2 * count))};
  };
  places.clear();
  for (i64 row = 0; row < rows; ++row) {
    for (i64 column = 0; column < columns; ++column) {
      const Vec2 place =
          clamped_to_map(world, area.centre() + Vec2{offset(width, column, columns), offset(height, row, rows)});
      if (can_stand(world, type, place)) places.push_back(place);
    }
  }
}

}  // namespace

Row place_structure(Context& context, Seat seat, TypeId type, Tile top_left) {
  World& world = context.world;
  const EntityType& prototype = world.rules().types[type];
  const TileRect footprint = TileRect::square(top_left, prototype.footprint);
  if (!is_vacant(world, footprint)) return no_row;
  const Row row = spawn(context, seat, type, footprint.box().centre());
  if (row == no_row || prototype.category == Category::prop || claim_ground(context, row)) return row;
  doom(context, row);
  return no_row;
}

Row place_unit(Context& context, Seat seat, TypeId type, Vec2 position, Angle facing) {
  const EntityType& unit = context.world.rules().types[type];
  if (!can_stand(context.world, unit, position)) return no_row;
  return spawn(context, seat, type, unit.flies ? position : context.world.passability->slide(position, {}, unit.radius),
               facing);
}

i32 place_army(Context& context, const Army& army, Vec2 facing_toward) {
  const World& world = context.world;
  const EntityType& type = world.rules().types[army.type];
  if (army.count <= 0) return 0;
  const Vec2 size = army.area.max - army.area.min;
  // Fine enough to hit every open tile, and then to share the few there may be.
  const i64 finest = i64{4} * (size.x.ceil() + 1) * (size.y.ceil() + 1) + i64{4} * army.count;
  std::vector<Vec2> places;
  for (i64 cells = army.count;; cells = std::min(finest, cells + cells / 16 + 1)) {
    open_lattice(world, type, army.area, cells, places);
    if (std::ssize(places) >= army.count || cells == finest) break;
    cells = cells * army.count / std::max<i64>(std::ssize(places), army.count / 4 + 1);
  }

  const Angle facing = angle_of(facing_toward - army.area.centre());
  // Slots decide when units look round, so armies that face each other must number theirs alike.
  if (facing.raw >= Angle::full_turn / 2) std::ranges::reverse(places);
  // The seed shakes an army a little, or a battle would favour the same side for every seed.
  Random random(context.chance(army.seat * u64{max_entities} + world.seats.entities[army.seat]));
  const i32 shake = army.count > 1 && type.category == Category::unit ? Fixed::one / 32 : 0;
  const i64 skip = army.count > 1 ? random.below(static_cast<u32>(places.size())) : std::ssize(places) / 2;
  i32 placed = 0;
  for (i64 member = 0; member < army.count && !places.empty(); ++member) {
    Vec2 place = places[(member * std::ssize(places) + skip) / army.count];
    const Vec2 shaken =
        clamped_to_map(world, place + Vec2{{random.between(-shake, shake)}, {random.between(-shake, shake)}});
    if (can_stand(world, type, shaken)) place = shaken;
    const Row row = type.category == Category::unit
                        ? place_unit(context, army.seat, army.type, place, facing)
                        : place_structure(context, army.seat, army.type,
                                          tile_at(place + Vec2{half_tile, half_tile} * (1 - type.footprint)));
    placed += row == no_row ? 0 : 1;
  }
  return placed;
}

}  // namespace muster::sim
