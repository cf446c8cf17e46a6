#pragma once

#include "sim/bot/dispatcher.hpp"
#include "sim/bot/knowledge.hpp"
#include "sim/math/random.hpp"

namespace muster::sim::bot {

/// What every part of a bot works with during one look at the world.
struct Situation {
  const PlayerView& view;
  const Temperament& temperament;
  const Arsenal& arsenal;
  const Geography& geography;
  const Knowledge& known;
  Dispatcher& dispatcher;
  Random& random;
  /// Not yet spent or set aside. The parts take their turns in order of urgency.
  i64 ore;

  Tick now() const { return view.tick(); }
  const EntityType& type(TypeId id) const { return view.rules().types[id]; }
  TileRect footprint(const EntityView& entity) const {
    return footprint_at(entity.position, type(entity.type).footprint);
  }

  /// Whether `cost` can be paid now. If not, it is still set aside, so that less urgent things wait.
  bool spend(i64 cost) {
    ore -= cost;
    return ore >= 0;
  }
};

}  // namespace muster::sim::bot
