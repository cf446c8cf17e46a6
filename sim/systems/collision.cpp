#include "sim/systems/phases.hpp"

namespace muster::sim {
namespace {

using TreeItem = Quadtree::Item;

/// Overlap that is left in place, so that a contact lasts from tick to tick instead of chattering.
constexpr Fixed contact_slop = Fixed::ratio(1, 64);
/// Standing units put up with this much more, and so come fully to rest.
constexpr Fixed rest_tolerance = Fixed::ratio(1, 26);
/// At one part in this of a tile into the friend ahead, a walker stops pressing.
constexpr i32 brake_per_tile = 7;
constexpr u16 full_brake = 0xffff;

struct Contact {
  /// A unit vector, from the other.
  Vec2 away;
  Fixed depth;

  Contact reversed() const { return {-away, depth}; }
  Vec2 push(i32 eighths) const { return away * Fixed{std::max(depth.raw, 0) * eighths / 8}; }
};

void brake_for(Body& body, const Contact& contact, i32 at_most) {
  const Fixed head_on = -along(body.heading.vec(), contact.away);
  body.brake =
      static_cast<u16>(std::max<i32>(body.brake, std::min(at_most, (contact.depth * head_on).raw * brake_per_tile)));
}

/// The same contact, turned to whichever side of `heading` it is nearer.
Contact sideways(const Contact& contact, Direction heading) {
  const Vec2 right = right_of(heading.vec());
  return {dot(contact.away, right) > 0 ? right : -right, contact.depth};
}

/// Oncoming friends only shoulder each other aside, to the right by choice, so they can never block each other.
void shoulder_past(Body& body, const Contact& contact) {
  const Vec2 right = right_of(body.heading.vec());
  body.push += Contact{along(contact.away, right) > Fixed::ratio(-1, 4) ? right : -right, contact.depth}.push(3);
}

/// Most contacts are of this kind.
void walk_together(Body& a, Body& b, Contact contact) {
  if (dot(a.heading.vec(), b.heading.vec()) < -(1_tiles).squared() / 2) [[unlikely]] {
    shoulder_past(a, contact);
    shoulder_past(b, contact.reversed());
    return;
  }
  // Only the one behind yields, so that two cannot wedge in a gap. Which it is, is a toss-up for the processor, so
  // it is chosen by arithmetic and not by a branch.
  const i32 a_leads = dot(contact.away, a.heading.vec() + b.heading.vec()) > 0 ? 1 : 0;
  const std::array<Body*, 2> pair{&a, &b};
  Body& follower = *pair[a_leads];
  Body& leader = *pair[1 - a_leads];
  contact.away = contact.away * (1 - 2 * a_leads);
  const Vec2 eighth = contact.push(1);
  follower.push += eighth * 3;
  leader.push -= eighth * 2;
  brake_for(follower, contact, full_brake);
  if (follower.speed > leader.speed) [[unlikely]] {
    const Vec2 overtake = sideways(contact, follower.heading).push(3);
    follower.push += overtake;
    leader.push -= overtake;
  }
}

void add_post(Body& body, const Contact& contact) {
  const auto hindrance = [&](const Post& post) {
    const bool unused = post.away.vec() == Vec2{};
    return unused ? -1_tiles : Fixed{post.depth} - along(body.heading.vec(), post.away.vec()) * Fixed{body.speed};
  };
  const Post post{Direction::of(contact.away), static_cast<i16>(std::min(contact.depth, max_unit_speed).raw)};
  Post& least = *std::ranges::min_element(body.posts, {}, hindrance);
  if (hindrance(post) > hindrance(least)) least = post;
  if (contact.depth > rest_tolerance) body.outcome |= Body::pressed;
}

/// Whoever walked into the other backs off, so that nobody can push an enemy.
void meet_enemy(Body& body, const Body& other, Contact contact) {
  const bool walks = body.footing == Footing::walking;
  if (walks == (other.footing == Footing::walking)) {
    contact.depth = walks || contact.depth > rest_tolerance ? contact.depth / 2 : Fixed{};
  } else if (!walks) {
    contact.depth = {};
  }
  add_post(body, contact);
}

void meet_friend(Body& body, const Body& other, const Contact& contact) {
  if (other.footing >= Footing::firing && other.footing > body.footing) {
    add_post(body, contact);
  } else if (body.footing == Footing::walking) {
    body.push += sideways(contact, body.heading).push(1);
    brake_for(body, contact, other.footing == Footing::yielding ? full_brake * 3 / 4 : full_brake / 2);
  } else if (other.footing == body.footing || std::max(other.footing, body.footing) < Footing::walking) {
    if (contact.depth <= rest_tolerance) return;
    // Never less than a nudge, or a crowd would creep toward rest for ever.
    body.push += Contact{contact.away, contact.depth - rest_tolerance / 2}.push(3);
    body.outcome |= Body::pressed;
  } else if (body.footing < Footing::walking) {
    // One that is firing is better moved nearer to the enemy than out of the way.
    body.push += body.footing == Footing::yielding ? contact.push(4) : sideways(contact, other.heading).push(4);
  }
}

/// A walk ends short if its place is taken, or is deep among units who came for the same.
bool should_settle(const Entities& entities, const TreeItem& walker, const TreeItem& standing) {
  if ((entities.gait[walker.row] & gait::last_leg) == 0) return false;
  const Vec2 place = entities.via[walker.row];
  const i32 stalled = entities.stalled[walker.row];
  const Fixed left = bearing(place - walker.position).distance;
  return within(standing.position, place, walker.radius() + standing.radius()) || left < Fixed::ratio(stalled, 16) ||
         (stalled >= 4 && within(entities.goal[standing.row], place, left / 2));
}

[[gnu::noinline]] void meet(Context& context, const TreeItem& self, const TreeItem& other, const Contact& contact) {
  Body& body = context.bodies[self.row];
  const Body& theirs = context.bodies[other.row];
  body.team == theirs.team ? meet_friend(body, theirs, contact) : meet_enemy(body, theirs, contact);
  if (body.footing == Footing::walking && theirs.footing != Footing::walking &&
      should_settle(context.world.entities, self, other)) {
    body.outcome |= Body::settles;
  }
}

/// A way apart for two units on the very same spot.
Vec2 parting(const Context& context, Row a, Row b) {
  const u64 luck = context.chance(context.world.entities.id[a].raw ^ context.world.entities.id[b].raw);
  return {{static_cast<i32>(luck & 0xfeU) - 127}, {static_cast<i32>(luck >> 8U & 0xfeU) - 127}};
}

void touch(Context& context, const TreeItem& a, const TreeItem& b) {
  if ((a.tags & b.tags & tag::unit) == 0) return;
  Body& first = context.bodies[a.row];
  Body& second = context.bodies[b.row];
  const bool friends = first.team == second.team;
  if (friends && (first.passes_friends || second.passes_friends)) return;
  const Bearing away = bearing(a.position == b.position ? parting(context, a.row, b.row) : a.position - b.position);
  const Contact contact{away.direction, a.radius() + b.radius() - away.distance - contact_slop};
  if (friends && first.footing == Footing::walking && second.footing == Footing::walking) {
    walk_together(first, second, contact);
  } else {
    meet(context, a, b, contact);
    meet(context, b, a, contact.reversed());
  }
}

/// Writes only the bodies of the chunk's own items, and leaves the pairs that cross its border.
MUSTER_HOT_LOOP void collide_chunk(Context& context, u32 chunk, OverlapFinder& overlaps) {
  const Quadtree& tree = context.world.tree;
  const TreeItem* const items = tree.items().data();
  const Quadtree::Run own = tree.chunk_items(chunk);
  auto& border = context.border_pairs[chunk];
  border.clear();
  overlaps.for_each_pair(tree, chunk, tag::restless, [&](u32 a, u32 b) {
    if (b - own.first < own.count) {
      touch(context, items[a], items[b]);
    } else {
      border.emplace_back(items[a], items[b]);
    }
  });
}

}  // namespace

void collide(Context& context) {
  const Quadtree& tree = context.world.tree;
  context.border_pairs.resize(tree.chunk_count());
  tree.for_each_chunk(*context.executor,
                      [&](u32 chunk, u32 worker) { collide_chunk(context, chunk, context.scratch[worker].overlaps); });
  for (const auto& border : context.border_pairs) {
    for (const auto& [a, b] : border) touch(context, a, b);
  }
}

}  // namespace muster::sim
