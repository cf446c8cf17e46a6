#pragma once

#include "sim/systems/context.hpp"

namespace muster::sim {

inline bool can_hit(const Weapon& weapon, Traits target) {
  return (target & trait::harmable) != 0 && ((target & trait::flies) != 0 ? weapon.hits_air : weapon.hits_ground);
}

/// Takes health from an entity, if it can be harmed at all.
void harm(Context& context, Row victim, i32 amount, Seat by);

}  // namespace muster::sim
