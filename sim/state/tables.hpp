#pragma once

#include "sim/math/tile.hpp"
#include "sim/state/entities.hpp"

namespace muster::sim {

/// One row.
struct Globals {
  std::vector<u64> seed;
  std::vector<Tick> tick;
  std::vector<u8> over;
  /// `no_team` after a draw.
  std::vector<Team> winner;
  std::vector<u32> free_queued;
  /// How many waypoints were in use when they were last swept.
  std::vector<u32> swept_waypoints;

  static constexpr auto columns() {
    using G = Globals;
    return std::tuple{column("seed", &G::seed),
                      column("tick", &G::tick),
                      column("over", &G::over),
                      column("winner", &G::winner, no_team),
                      column("free_queued", &G::free_queued, no_link),
                      column("swept_waypoints", &G::swept_waypoints)};
  }
};

/// A row for each of `max_seats` and one for `neutral_seat`. Ore is conserved: what a seat holds is its start,
/// plus `mined` and `received`, less `spent`.
struct Seats {
  std::vector<i64> ore;
  std::vector<i64> mined;
  /// From triggers and allies, less gifts made.
  std::vector<i64> received;
  /// Less refunds.
  std::vector<i64> spent;
  std::vector<i32> power_supplied;
  std::vector<i32> power_drawn;
  std::vector<UpgradeMask> upgrades;
  std::vector<u8> defeated;
  std::vector<i32> entities;
  std::vector<i32> units;
  std::vector<i32> vital_buildings;
  std::vector<i32> units_made;
  std::vector<i32> kills;
  std::vector<i32> losses;
  /// No slot below this one is free.
  std::vector<u32> first_free_slot;
  std::vector<Tick> next_alarm;

  static constexpr auto columns() {
    using S = Seats;
    return std::tuple{
        column("ore", &S::ore),
        column("mined", &S::mined),
        column("received", &S::received),
        column("spent", &S::spent),
        column("power_supplied", &S::power_supplied),
        column("power_drawn", &S::power_drawn),
        column("upgrades", &S::upgrades),
        column("defeated", &S::defeated),
        column("entities", &S::entities),
        column("units", &S::units),
        column("vital_buildings", &S::vital_buildings),
        column("units_made", &S::units_made),
        column("kills", &S::kills),
        column("losses", &S::losses),
        column("first_free_slot", &S::first_free_slot),
        column("next_alarm", &S::next_alarm),
    };
  }
};

/// Shots in flight.
struct Shots {
  std::vector<Tick> fired;
  std::vector<Tick> lands;
  std::vector<Vec2> from;
  /// Where the target was when it was fired.
  std::vector<Vec2> to;
  std::vector<EntityId> target;
  std::vector<EntityId> shooter;
  std::vector<TypeId> shooter_type;

  static constexpr auto columns() {
    using S = Shots;
    return std::tuple{column("fired", &S::fired),
                      column("lands", &S::lands),
                      column("from", &S::from),
                      column("to", &S::to),
                      column("target", &S::target),
                      column("shooter", &S::shooter),
                      column("shooter_type", &S::shooter_type)};
  }
};

/// A row for each square cell of tiles, row after row from the top.
struct Fog {
  static constexpr i32 cell_side = 2;

  std::vector<TeamMask> visible;
  std::vector<TeamMask> explored;

  static constexpr auto columns() {
    return std::tuple{column("visible", &Fog::visible), column("explored", &Fog::explored)};
  }
};

/// Things that stand still and are now out of sight, as some teams last saw them.
struct Memories {
  std::vector<TeamMask> teams;
  std::vector<EntityId> id;
  std::vector<TypeId> type;
  std::vector<Traits> traits;
  std::vector<Vec2> position;
  std::vector<i32> health;
  std::vector<i32> ore;
  std::vector<i32> progress;

  static constexpr auto columns() {
    using M = Memories;
    return std::tuple{column("teams", &M::teams),       column("id", &M::id),
                      column("type", &M::type),         column("traits", &M::traits),
                      column("position", &M::position), column("health", &M::health),
                      column("ore", &M::ore),           column("progress", &M::progress)};
  }
};

/// Ground that teams see for a while without eyes there.
struct Reveals {
  std::vector<TeamMask> teams;
  std::vector<TileRect> area;
  std::vector<Tick> until;

  static constexpr auto columns() {
    return std::tuple{column("teams", &Reveals::teams), column("area", &Reveals::area),
                      column("until", &Reveals::until)};
  }
};

/// A row for each of the map's triggers.
struct Triggers {
  static constexpr Tick never = 0xffff'ffff;

  std::vector<Tick> ready_at;

  static constexpr auto columns() { return std::tuple{column("ready_at", &Triggers::ready_at)}; }
};

/// A row for each of the map's objects that has a name and was placed.
struct NamedObjects {
  /// An index into `Map::objects`.
  std::vector<u32> object;
  std::vector<EntityId> id;
  std::vector<Seat> destroyed_by;

  static constexpr auto columns() {
    using N = NamedObjects;
    return std::tuple{column("object", &N::object), column("id", &N::id),
                      column("destroyed_by", &N::destroyed_by, neutral_seat)};
  }
};

/// Samples for the end screen: a row for each seat of the match, at each of a bounded number of ticks.
struct History {
  std::vector<Tick> tick;
  std::vector<i64> mined;
  /// What its combat units cost.
  std::vector<i64> army_value;
  std::vector<i32> units;
  std::vector<i32> kills;

  static constexpr auto columns() {
    using H = History;
    return std::tuple{column("tick", &H::tick), column("mined", &H::mined), column("army_value", &H::army_value),
                      column("units", &H::units), column("kills", &H::kills)};
  }
};

/// Everything that can change an outcome.
struct State {
  Globals globals;
  Seats seats;
  Entities entities;
  Queued queued;
  Waypoints waypoints;
  Shots shots;
  Fog fog;
  Memories memories;
  Reveals reveals;
  Triggers triggers;
  NamedObjects named_objects;
  History history;

  static constexpr auto tables() {
    using S = State;
    return std::tuple{
        std::pair{"globals", &S::globals},
        std::pair{"seats", &S::seats},
        std::pair{"entities", &S::entities},
        std::pair{"queued", &S::queued},
        std::pair{"waypoints", &S::waypoints},
        std::pair{"shots", &S::shots},
        std::pair{"fog", &S::fog},
        std::pair{"memories", &S::memories},
        std::pair{"reveals", &S::reveals},
        std::pair{"triggers", &S::triggers},
        std::pair{"named_objects", &S::named_objects},
        std::pair{"history", &S::history},
    };
  }
};

static_assert(std::apply([](auto... tables) { return (sizeof(std::declval<State>().*tables.second) + ...); },
                         State::tables()) == sizeof(State),
              "every member of State must be in its tables()");

/// Calls `visit(name, table)` for each table of a `State`.
void for_each_table(auto& state, auto&& visit) {
  std::apply([&](auto... tables) { (visit(std::string_view{tables.first}, state.*tables.second), ...); },
             State::tables());
}

}  // namespace muster::sim
