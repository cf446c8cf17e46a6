#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

constexpr i32 longest_stall = 255;

bool has_posts(const Body& body) { return std::bit_cast<u32>(body.posts[0].away) != 0; }

/// Everyone in a crowd that chooses so moves outward, and nobody gets in another's way.
[[gnu::noinline]] Gait thinner_side(const Quadtree& tree, Vec2 position, Vec2 heading) {
  constexpr Fixed reach = 4_tiles;
  i64 rightness = 0;
  tree.for_each_in(Box::around(position, reach), 0, [&](const Quadtree::Item& item) {
    rightness += within(item.position, position, reach) ? cross(heading, item.position - position) : 0;
  });
  return rightness > 0 ? gait::keeps_left : gait::keeps_right;
}

/// The way round posts, keeping to one side for as long as they are in the way.
Vec2 skirt(Context& context, Row row, const Body& body) {
  Entities& entities = context.world.entities;
  const Vec2 heading = body.heading.vec();
  Vec2 outward;
  for (const Post& post : body.posts) {
    if (dot(post.away.vec(), heading) < 0) outward += post.away.vec();
  }
  if (outward == Vec2{}) return heading;
  const Vec2 rightward = -right_of(bearing(outward).direction);

  Gait& flags = entities.gait[row];
  const Vec2 position = entities.position[row];
  const bool stuck = context.is_due(row, 16) && within(entities.moved[row].vec(), {}, Fixed{body.speed} / 3);
  if (stuck && (flags & gait::keeps_side) != 0 &&
      context.world.passability->clearance(Girth::narrow, tile_at(position)) <= 1) {
    flags ^= gait::keeps_side;
  } else if (stuck || (flags & gait::keeps_side) == 0) {
    clear(flags, gait::keeps_side);
    flags |= thinner_side(context.world.tree, position, heading);
  }
  flags |= gait::skirting;
  return (flags & gait::keeps_right) != 0 ? rightward : -rightward;
}

Vec2 held_back_by_posts(const Body& body, Vec2 step) {
  for (const Post& post : body.posts) {
    const Fixed short_by = Fixed{post.depth} - along(step, post.away.vec());
    if (short_by > Fixed{}) step += post.away.vec() * short_by;
  }
  // Between two, clearing the second may drive it into the first, and a crowd behind would force it through.
  const Post& first = body.posts[0];
  if (along(step, first.away.vec()) >= std::min(Fixed{first.depth}, Fixed{}) - Fixed{16}) return step;
  const Fixed deepest{std::max({first.depth, body.posts[1].depth, i16{0}})};
  return bearing(first.away.vec() + body.posts[1].away.vec()).direction * deepest;
}

Vec2 step_of(Context& context, Row row, const Body& body) {
  const Fixed fastest = context.world.stats_of(row).speed + Fixed{8};
  const Fixed braked{body.speed * (Fixed::one - body.brake) >> Fixed::fraction_bits};
  Vec2 push = body.push;
  // Momentum carries a squeeze to the edge of a standing crowd far sooner than pushes alone would.
  if (body.footing != Footing::walking && (body.outcome & Body::pressed) != 0)
    push += context.world.entities.moved[row].vec() * 3 / 4;
  if (!has_posts(body)) return limited(body.heading.vec() * braked + push, fastest);
  return limited(held_back_by_posts(body, limited(skirt(context, row, body) * braked + push, fastest)), fastest);
}

/// A goal may lie nearer to a wall than the unit's middle can come.
bool is_as_near_as_walls_allow(const World& world, Row row) {
  const Entities& entities = world.entities;
  return within(entities.position[row], entities.via[row], Fixed::ratio(3, 4)) &&
         (entities.gait[row] & gait::last_leg) != 0;
}

void move_unit(Context& context, Row row, const Body& body) {
  World& world = context.world;
  Entities& entities = world.entities;
  const Vec2 from = entities.position[row];
  const Vec2 step = step_of(context, row, body);
  const Vec2 to = world.has(row, trait::flies) ? clamped_to_map(world, from + step)
                                               : world.passability->slide(from, step, world.stats_of(row).radius);
  const Vec2 moved = to - from;
  const bool keeps_side = (entities.gait[row] & gait::keeps_side) != 0;
  // Rattling to and fro among posts is no headway either.
  const bool rattles = keeps_side && dot(moved, entities.moved[row].vec()) <= 0;
  entities.position[row] = to;
  entities.moved[row] = Step::of(moved);
  const i32 slow = rattles || along(moved, body.heading.vec()).raw * 3 < body.speed ? 1 : 0;
  entities.stalled[row] =
      static_cast<u8>(std::clamp(entities.stalled[row] + 3 * slow - (keeps_side ? 1 : 2), 0, longest_stall));
  clear(entities.gait[row], gait::overlapping);
  if (slow != 0 && is_as_near_as_walls_allow(world, row)) halt(entities, row);
  if (body.outcome == 0) return;
  if ((body.outcome & Body::pressed) != 0) entities.gait[row] |= gait::overlapping;
  if ((body.outcome & Body::settles) != 0) halt(entities, row);
}

MUSTER_HOT_LOOP void move_rows(Context& context, Row first, Row end) {
  Entities& entities = context.world.entities;
  for (Row row = first; row < end; ++row) {
    if (!context.world.has(row, trait::unit)) continue;
    const Body& body = context.bodies[row];
    if (body.speed != 0 || body.outcome != 0 || body.push != Vec2{} || has_posts(body)) {
      move_unit(context, row, body);
    } else {
      entities.moved[row] = {};
      clear(entities.gait[row], gait::overlapping);
    }
  }
}

}  // namespace

void move_units(Context& context) {
  context.for_each_chunk(
      [&](Row first, Row end, auto& /*output*/, auto& /*scratch*/) { move_rows(context, first, end); });
}

}  // namespace muster::sim
