#pragma once

#include "render/geometry.hpp"
#include "sim/player_view.hpp"

namespace muster::render {

/// What is kept of an entity between ticks, since a world tells only of its own.
struct Trace {
  sim::EntityId id;
  sim::Tick tick = 0;
  sim::Angle facing;
  sim::Angle aim;
  /// Over the last tick.
  i16 facing_turn = 0;
  i16 aim_turn = 0;
  std::optional<sim::Tick> fired;

  /// Since it last fired, if that was at most `within` ticks ago.
  std::optional<sim::Tick> ticks_since_firing(sim::Tick within) const {
    return fired && tick - *fired <= within ? std::optional{tick - *fired} : std::nullopt;
  }
};

/// A value for each entity, found by its seat and slot.
template <typename Value>
class BySlot {
 public:
  Value& operator[](sim::EntityId id) {
    std::vector<Value>& values = by_seat_[id.seat()];
    if (id.slot() >= values.size()) values.resize(id.slot() + 1);
    return values[id.slot()];
  }

 private:
  std::array<std::vector<Value>, sim::max_seats + 1> by_seat_;
};

class Traces {
 public:
  void note_firing(sim::EntityId id, sim::Tick tick) { traces_[id].fired = tick; }

  /// Brings the entity's trace up to `tick`.
  const Trace& follow(const sim::EntityView& entity, sim::Tick tick) {
    Trace& trace = traces_[entity.id];
    if (trace.id == entity.id && trace.tick == tick) return trace;
    const bool seen_last_tick = trace.id == entity.id && trace.tick + 1 == tick;
    const auto turn = [&](sim::Angle from, sim::Angle to) {
      return static_cast<i16>(seen_last_tick ? to.raw - from.raw : 0);
    };
    trace = {.id = entity.id,
             .tick = tick,
             .facing = entity.facing,
             .aim = entity.aim,
             .facing_turn = turn(trace.facing, entity.facing),
             .aim_turn = turn(trace.aim, entity.aim),
             .fired = trace.fired};
    return trace;
  }

 private:
  BySlot<Trace> traces_;
};

}  // namespace muster::render
