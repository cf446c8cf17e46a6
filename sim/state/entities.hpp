#pragma once

#include "sim/math/angle.hpp"
#include "sim/state/command.hpp"
#include "sim/state/table.hpp"

namespace muster::sim {

/// What an entity is and does. A free row has none.
using Traits = u16;
namespace trait {
inline constexpr Traits alive = 1U << 0U;
inline constexpr Traits unit = 1U << 1U;
inline constexpr Traits flies = 1U << 2U;
inline constexpr Traits armed = 1U << 3U;
inline constexpr Traits worker = 1U << 4U;
inline constexpr Traits building = 1U << 5U;
inline constexpr Traits solid = 1U << 6U;  ///< blocks the tiles of its footprint
inline constexpr Traits harmable = 1U << 7U;
inline constexpr Traits unfinished = 1U << 8U;
inline constexpr Traits planned = 1U << 9U;  ///< a site that no worker has reached: only its team knows of it
inline constexpr Traits repeats = 1U << 10U;
}  // namespace trait

/// How a unit's walk is going.
using Gait = u16;
namespace gait {
inline constexpr Gait walking = 1U << 0U;      ///< bound for `goal`
inline constexpr Gait chasing = 1U << 1U;      ///< closing on `target`, which comes before `goal`
inline constexpr Gait firing = 1U << 2U;       ///< stands to shoot, which comes before both
inline constexpr Gait rethink = 1U << 3U;      ///< `via` is out of date
inline constexpr Gait wants_route = 1U << 4U;  ///< waits for a search
inline constexpr Gait last_leg = 1U << 5U;     ///< the walk ends at `via`
inline constexpr Gait detouring = 1U << 6U;    ///< `via` is the next corner round something in the way
inline constexpr Gait baulked = 1U << 7U;      ///< found no short way to a target, and chases none for a while
inline constexpr Gait turning = 1U << 8U;      ///< `facing` has yet to come round
inline constexpr Gait keeps_left = 1U << 9U;   ///< the side on which it is passing those who will not give way
inline constexpr Gait keeps_right = 1U << 10U;
inline constexpr Gait keeps_side = keeps_left | keeps_right;
inline constexpr Gait skirting = 1U << 11U;     ///< has touched one of those since it last thought
inline constexpr Gait overlapping = 1U << 12U;  ///< collision may not skip it, though it stands still
inline constexpr Gait yielding = 1U << 13U;     ///< fires with range to spare, so friends behind may push it nearer
}  // namespace gait

/// A movement over one tick, in the units of `Fixed`.
struct Step {
  i16 x = 0;
  i16 y = 0;

  static constexpr Step of(Vec2 v) { return {static_cast<i16>(v.x.raw), static_cast<i16>(v.y.raw)}; }
  constexpr Vec2 vec() const { return {{x}, {y}}; }
  friend constexpr bool operator==(Step, Step) = default;
};

/// Ends a list, or stands for no list at all.
inline constexpr u32 no_link = 0xffff'ffff;
inline constexpr u16 full_pace = 0xffff;

struct Entities {
  /// A free row keeps the id of the last entity in it.
  std::vector<EntityId> id;
  std::vector<Traits> traits;
  std::vector<TypeId> type;
  std::vector<Tick> born;
  /// Of the middle.
  std::vector<Vec2> position;
  /// What the last tick added to `position`.
  std::vector<Step> moved;
  std::vector<Angle> facing;
  std::vector<i32> health;

  std::vector<Angle> aim;
  /// Until the weapon is ready, in hundredths of a tick.
  std::vector<i32> reload;
  std::vector<EntityId> target;
  std::vector<Stance> stance;

  std::vector<OrderKind> order;
  /// What the order is about: an entity's id, or a job's type or upgrade.
  std::vector<u32> subject;
  /// The first of its rows in `Queued`.
  std::vector<u32> queue;
  /// Bit r is set while it is in its seat's register r.
  std::vector<u8> selected;

  /// Where a unit is bound, or a building's rally point.
  std::vector<Vec2> goal;
  /// The point that it steers for on the way.
  std::vector<Vec2> via;
  /// Its next row in `Waypoints`.
  std::vector<u32> leg;
  /// Where it passes their gates, from 0 at the left to 255 at the right.
  std::vector<u8> lane;
  /// A limit on its speed, in the units of `Fixed`.
  std::vector<u16> pace;
  std::vector<Gait> gait;
  /// How long it has made little headway.
  std::vector<u8> stalled;

  /// In a deposit, or carried by a worker.
  std::vector<i32> ore;
  /// Of construction, of the current job, or of mining, in hundredths of a tick.
  std::vector<i32> progress;
  /// What a building's rally order is, and the deposit that it names or that a worker returns to.
  std::vector<OrderKind> rally;
  std::vector<EntityId> deposit;

  std::vector<TeamMask> seen_by;
  /// The teams that saw it this second, and in the upper half those that did the second before.
  std::vector<u32> seen_lately;

  static constexpr auto columns() {
    using E = Entities;
    return std::tuple{
        column("id", &E::id),
        column("traits", &E::traits),
        column("type", &E::type),
        column("born", &E::born),
        column("position", &E::position),
        column("moved", &E::moved),
        column("facing", &E::facing),
        column("health", &E::health),
        column("aim", &E::aim),
        column("reload", &E::reload),
        column("target", &E::target),
        column("stance", &E::stance),
        column("order", &E::order),
        column("subject", &E::subject),
        column("queue", &E::queue, no_link),
        column("selected", &E::selected),
        column("goal", &E::goal),
        column("via", &E::via),
        column("leg", &E::leg, no_link),
        column("lane", &E::lane),
        column("pace", &E::pace, full_pace),
        column("gait", &E::gait),
        column("stalled", &E::stalled),
        column("ore", &E::ore),
        column("progress", &E::progress),
        column("rally", &E::rally),
        column("deposit", &E::deposit),
        column("seen_by", &E::seen_by),
        column("seen_lately", &E::seen_lately),
    };
  }
};

/// One thing for an entity to do.
struct Task {
  OrderKind kind = OrderKind::stop;
  u32 subject = 0;
  Vec2 goal;
  u16 pace = full_pace;
};

/// Tasks that wait their turn, as linked lists. Free rows form one more list.
struct Queued {
  std::vector<OrderKind> kind;
  std::vector<u32> subject;
  std::vector<Vec2> goal;
  std::vector<u16> pace;
  std::vector<u32> next;

  static constexpr auto columns() {
    return std::tuple{column("kind", &Queued::kind), column("subject", &Queued::subject), column("goal", &Queued::goal),
                      column("pace", &Queued::pace, full_pace), column("next", &Queued::next, no_link)};
  }

  Task task(u32 row) const { return {kind[row], subject[row], goal[row], pace[row]}; }
};

/// Routes, one after another. A waypoint is a gate as wide as its party needs, which each unit passes in its own lane.
struct Waypoints {
  std::vector<Vec2> left;
  std::vector<Vec2> right;
  /// Ends a route, at a gate of no width.
  std::vector<u8> last;

  static constexpr auto columns() {
    return std::tuple{column("left", &Waypoints::left), column("right", &Waypoints::right),
                      column("last", &Waypoints::last)};
  }

  bool is_last(u32 row) const { return last[row] != 0; }
  Vec2 point(u32 row, u8 lane) const { return left[row] + (right[row] - left[row]) * Fixed{lane * 257}; }
};

}  // namespace muster::sim
