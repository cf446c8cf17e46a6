#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

using TreeItem = Quadtree::Item;

/// More than can stand round one unit, and a bound on the work for a pile.
constexpr i32 most_contacts = 12;
/// Overlap that is left in place, so that a contact lasts from tick to tick instead of chattering.
constexpr Fixed contact_slop = Fixed::ratio(1, 64);
/// Standing units put up with this much more, and so come fully to rest.
constexpr Fixed rest_tolerance = Fixed::ratio(1, 26);
/// At one part in this of a tile into the friend ahead, a walker stops pressing.
constexpr i32 brake_per_tile = 7;
constexpr Fixed slowest_shove = Fixed::ratio(1, 10);
constexpr u8 longest_stall = 255;

/// Resolves one unit's step against those it touches. It reads their frozen places and intents, and writes its own row.
class Jostler {
 public:
  Jostler(Context& context, const TreeItem& self)
      : context_(context),
        entities_(context.world.entities),
        self_(self),
        intent_(context.intents[self.row]),
        flags_(entities_.gait[self.row]),
        heading_(bearing(intent_.step.vec())) {}

  /// Returns whether it can take more.
  bool meet(const TreeItem& other) {
    const Intent& theirs = context_.intents[other.row];
    const bool is_friend = theirs.team == intent_.team;
    if (is_friend && (intent_.hauling || theirs.hauling)) return true;
    const Bearing away = bearing(self_.position == other.position ? parting(other) : self_.position - other.position);
    const Contact contact{away.direction, self_.radius() + other.radius() - away.distance - contact_slop};

    if (!is_friend) {
      meet_enemy(contact, theirs);
    } else if (theirs.footing >= Footing::firing && theirs.footing > intent_.footing) {
      add_post(contact);
    } else if (intent_.footing == Footing::walking) {
      theirs.footing == Footing::walking ? pass_walker(contact, theirs.step.vec()) : pass_idler(contact);
    } else if (theirs.footing == intent_.footing) {
      push_by(contact, 3);
      deepest_ = std::max(deepest_, contact.depth);
    } else if (intent_.footing == Footing::idle) {
      step_aside(contact, theirs.step.vec());
    }
    if (theirs.footing != Footing::walking && (flags_ & gait::last_leg) != 0) consider_settling(other);
    return ++contacts_ < most_contacts;
  }

  Vec2 resolve() {
    Vec2 step;
    if (intent_.footing == Footing::walking) {
      step = (post_count_ > 0 ? skirt() : intent_.step.vec()) * (1_tiles - brake_) + push_;
    } else if (deepest_ > rest_tolerance) {
      step = push_;
    }
    step = limited(step, std::max(heading_.distance, slowest_shove));
    for (const Contact& post : std::span{posts_}.first(post_count_)) {
      if (const Fixed short_by = post.depth - along(step, post.away); short_by > Fixed{}) step += post.away * short_by;
    }
    if (deepest_ > rest_tolerance) flags_ |= gait::overlapping;
    if (settles_) halt(entities_, self_.row);
    return post_count_ > 0 ? limited(step, std::max(heading_.distance, slowest_shove)) : step;
  }

 private:
  struct Contact {
    /// A unit vector, from the other.
    Vec2 away;
    Fixed depth;
  };

  /// Opposite ways for two units on the very same spot.
  Vec2 parting(const TreeItem& other) const {
    const u64 luck = context_.chance(entities_.id[self_.row].raw ^ entities_.id[other.row].raw);
    const Vec2 way{{static_cast<i32>(luck & 0xfeU) - 127}, {static_cast<i32>(luck >> 8U & 0xfeU) - 127}};
    return self_.row < other.row ? way : -way;
  }

  void push_by(const Contact& contact, i32 eighths) {
    push_ += contact.away * (std::max(contact.depth, Fixed{}) * eighths / 8);
  }
  void brake_for(const Contact& contact, Fixed at_most) {
    const Fixed head_on = -along(heading_.direction, contact.away);
    brake_ = std::max(brake_, std::min(at_most, contact.depth * head_on * brake_per_tile));
  }
  /// A post is someone who will not give way.
  void add_post(const Contact& contact) {
    posts_[post_count_++] = contact;
    if (contact.depth > rest_tolerance) flags_ |= gait::overlapping;
  }

  void meet_enemy(Contact contact, const Intent& theirs) {
    const bool walks = intent_.footing == Footing::walking;
    if (walks == (theirs.footing == Footing::walking)) {
      contact.depth = walks || contact.depth > rest_tolerance ? contact.depth / 2 : Fixed{};
    } else if (!walks) {
      contact.depth = {};
    }
    add_post(contact);
  }

  void pass_walker(const Contact& contact, Vec2 their_step) {
    const Vec2 step = intent_.step.vec();
    if (dot(step, their_step) * 2 < -length_squared(step)) {
      // Oncoming friends only shoulder each other aside, to the right by choice. They can never block each other.
      const Vec2 right = right_of(heading_.direction);
      const bool to_right = along(contact.away, right) > Fixed::ratio(-1, 4);
      push_by({to_right ? right : -right, contact.depth}, 3);
    } else if (dot(contact.away, step + their_step) < 0) {
      // Of two going the same way, only the one behind yields, so they cannot wedge in a gap.
      push_by(contact, 3);
      brake_for(contact, 1_tiles);
    } else {
      push_by(contact, 2);
    }
  }

  void pass_idler(const Contact& contact) {
    push_by(contact, 1);
    brake_for(contact, Fixed::ratio(3, 4));
  }

  void step_aside(const Contact& contact, Vec2 their_step) {
    const Vec2 right = right_of(bearing(their_step).direction);
    push_by(contact, 3);
    push_by({dot(contact.away, right) > 0 ? right : -right, contact.depth}, 2);
    deepest_ = std::max(deepest_, contact.depth + rest_tolerance);
  }

  /// A walk ends short if its place is taken, or is deep among units who came for the same.
  void consider_settling(const TreeItem& other) {
    const Vec2 place = entities_.via[self_.row];
    const i32 stalled = entities_.stalled[self_.row];
    const Fixed left = bearing(place - self_.position).distance;
    const bool came_for_the_same = within(entities_.goal[other.row], place, left / 2);
    settles_ = settles_ || within(other.position, place, self_.radius() + other.radius()) ||
               left < Fixed::ratio(stalled, 16) || (came_for_the_same && stalled >= 8);
  }

  /// Walks round posts, keeping to one side for as long as they are in the way.
  Vec2 skirt() {
    Vec2 outward;
    for (const Contact& post : std::span{posts_}.first(post_count_)) {
      if (dot(post.away, heading_.direction) < 0) outward += post.away;
    }
    if (outward == Vec2{}) return intent_.step.vec();
    const Vec2 rightward = -right_of(bearing(outward).direction);
    constexpr Gait sides = gait::keeps_left | gait::keeps_right;
    if ((flags_ & sides) == 0) {
      flags_ |= dot(rightward, heading_.direction) >= 0 ? gait::keeps_right : gait::keeps_left;
    } else if (within(entities_.moved[self_.row].vec(), {}, heading_.distance / 8) && context_.is_due(self_.row, 32)) {
      flags_ ^= sides;
    }
    flags_ |= gait::skirting;
    return ((flags_ & gait::keeps_right) != 0 ? rightward : -rightward) * heading_.distance;
  }

  const Context& context_;
  Entities& entities_;
  const TreeItem& self_;
  const Intent& intent_;
  Gait& flags_;
  Bearing heading_;
  Vec2 push_;
  Fixed brake_;
  Fixed deepest_;
  i32 contacts_ = 0;
  bool settles_ = false;
  std::size_t post_count_ = 0;
  std::array<Contact, most_contacts> posts_;
};

void take_step(World& world, const TreeItem& self, Vec2 step, Step intended) {
  Entities& entities = world.entities;
  const Vec2 to = (self.tags & tag::air_unit) != 0 ? clamped_to_map(world, self.position + step)
                                                   : world.passability->slide(self.position, step, self.radius());
  const Vec2 moved = limited(to - self.position, max_unit_speed);
  entities.position[self.row] = to;
  entities.moved[self.row] = Step::of(moved);
  u8& stalled = entities.stalled[self.row];
  const bool slow = dot(moved, intended.vec()) * 3 < length_squared(intended.vec());
  stalled = static_cast<u8>(std::clamp(stalled + (slow ? 1 : -2), 0, i32{longest_stall}));
}

bool is_astir(const Context& context, Quadtree::Node leaf, std::span<const TreeItem> items) {
  const Quadtree& tree = context.world.tree;
  if ((tree.tags_in(leaf) & tag::restless) != 0) return true;
  bool astir =
      std::ranges::any_of(items, [&](const TreeItem& item) { return context.intents[item.row].step != Step{}; });
  tree.nodes_under(leaf.tiles().grown(1).box(), 0).for_each([&](Tile at) {
    astir = astir || (tree.tags_in({0, at}) & tag::restless) != 0;
  });
  return astir;
}

void collide_layer(Context& context, Neighbourhood& neighbourhood) {
  for (u32 index = 0; index < neighbourhood.own_count(); ++index) {
    const TreeItem& self = neighbourhood.item(index);
    const Step intended = context.intents[self.row].step;
    clear(context.world.entities.gait[self.row], gait::overlapping);
    std::optional<Jostler> jostler;
    neighbourhood.for_each_touching(index, [&](const TreeItem& other) {
      if (!jostler) jostler.emplace(context, self);
      return jostler->meet(other);
    });
    take_step(context.world, self, jostler ? jostler->resolve() : intended.vec(), intended);
  }
}

}  // namespace

void collide(Context& context) {
  const Quadtree& tree = context.world.tree;
  context.executor->for_each_chunk(tree.chunk_count(), [&](u32 chunk, u32 worker) {
    Neighbourhood& neighbourhood = context.scratch[worker].neighbourhood;
    tree.for_each_leaf(chunk, [&](Quadtree::Node leaf, std::span<const TreeItem> items) {
      const u8 layers = tree.tags_in(leaf) & tag::unit;
      if (layers == 0 || !is_astir(context, leaf, items)) return;
      for (const u8 layer : {tag::ground_unit, tag::air_unit}) {
        if ((layers & layer) == 0) continue;
        neighbourhood.gather(tree, leaf, layer, max_unit_radius);
        collide_layer(context, neighbourhood);
      }
    });
  });
}

}  // namespace muster::sim
