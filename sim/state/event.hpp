#pragma once

#include "sim/math/vec2.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

/// Why a command was ignored, or why work waits.
enum class Refusal : u8 {
  none,
  invalid,        ///< nothing selected can do that
  unseen_target,  ///< the team has not seen it lately
  no_ore,
  missing_need,  ///< a building or upgrade must come first
  already_researched,
  queue_full,
  unit_cap,
  entity_limit,
  unexplored,
  blocked_ground,
  near_deposit,
  unreachable,
  exit_blocked,
};

enum class EventKind : u8 {
  fired,       ///< `entity` at `at` shot toward `to`; the shot lands in `value` ticks
  impact,      ///< a shot from a `type` landed at `at`
  attacked,    ///< `entity` of `seat` was harmed; at most one a second for each seat
  died,        ///< `entity` at `at`; also a deposit that ran out
  built,       ///< a unit was made or a building finished
  researched,  ///< upgrade `value`
  refused,     ///< `value` is a `Refusal`
  gift,        ///< `seat` was given `value` ore
  message,     ///< `value` is the trigger's index times 256, plus the action's
  defeated,    ///< `seat`
};

/// Output only: nothing in the simulation reads an event. `tick`, `kind`, `seat` and `entity` identify it.
struct Event {
  Tick tick = 0;
  EventKind kind = EventKind::fired;
  Seat seat = neutral_seat;
  TypeId type = 0;
  /// The teams that may learn of it.
  TeamMask seen_by = 0;
  EntityId entity;
  Vec2 at;
  Vec2 to;
  i32 value = 0;

  friend bool operator==(const Event&, const Event&) = default;
};

}  // namespace muster::sim
