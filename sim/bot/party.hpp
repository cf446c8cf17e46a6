#pragma once

#include <span>

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// Fighters that stand near each other, and so act as one.
struct Party {
  /// What a party keeps from one look to the next.
  struct Intent {
    Vec2 centre;
    std::optional<Vec2> target;
    /// When it last walked or fought.
    Tick last_headway = 0;
    /// Where its head waits for its tail, and until when.
    Vec2 halt;
    Tick regroup_until = 0;
  };

  Intent intent;
  std::vector<const EntityView*> members;
  Force force;
  i64 worth = 0;
  /// How far its furthest member is from the centre.
  Fixed spread;
};

/// About the radius of a crowd of that many.
inline Fixed crowd_radius(std::size_t count) { return Fixed::whole(static_cast<i32>(square_root(count))) * 2 / 3; }

/// Groups `fighters` round the centres of the last look's parties, or round themselves. The strongest comes first.
std::vector<Party> form_parties(const Situation& situation, std::span<const EntityView* const> fighters,
                                std::span<const Party> previous);

/// Sends those of `units` that are not on much the same errand already.
void lead(Situation& situation, std::span<const EntityView* const> units, Purpose purpose, Vec2 goal,
          EntityId target = {});

/// The armed on both sides round a place.
struct Skirmish {
  Force friends;
  Force enemies;
  /// Of the enemies, if there are any.
  Vec2 centre;
};

/// `friends` has only turrets and allies; the caller adds its own fighters.
Skirmish skirmish_at(const Situation& situation, Vec2 place, Fixed reach);

}  // namespace muster::sim::bot
