#pragma once

#include <optional>
#include <variant>
#include <vector>

#include "sim/math/tile.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

enum class OrderKind : u8 {
  stop,  ///< as an entity's current order: idle
  move,
  attack_move,
  attack,
  hold,
  patrol,
  guard,
  gather,  ///< mines a deposit; on a depot, delivers first
  repair,  ///< mends a friend, or helps to build a site
  // Only the simulation gives the rest.
  defend,    ///< chases an enemy, then returns to where it stood
  produce,   ///< a unit that is paid for
  reorder,   ///< a repeated unit, paid for when its turn comes
  research,  ///< an upgrade that is paid for
};
inline constexpr OrderKind last_player_order = OrderKind::repair;

enum class Stance : u8 { aggressive, defensive, hold_fire };

/// One of a seat's `selection_registers`.
using Register = u8;

/// Fills a register with entities of the sending seat. Those born after `made_at` are left out.
struct Select {
  Register selection = 0;
  Tick made_at = 0;
  /// `EntityId::slot` of each, ascending.
  std::vector<u32> slots;

  friend bool operator==(const Select&, const Select&) = default;
};

/// Units obey it. For buildings that make units, `move`, `attack_move` and `gather` set the rally point.
struct Order {
  Register selection = 0;
  OrderKind kind = OrderKind::stop;
  /// After the orders that the units already have, rather than instead of them.
  bool queued = false;
  /// The quick wait for the slow.
  bool together = false;
  /// For `move`, `attack_move` and `patrol`.
  Vec2 to;
  /// With it, units form up on the line from `to` to here.
  std::optional<Vec2> line_end;
  /// For `attack`, `guard`, `gather` and `repair`.
  EntityId target;

  friend bool operator==(const Order&, const Order&) = default;
};

/// Pays for a building, marks out its site, and sends the selected workers. It blocks nothing until one arrives.
struct Build {
  Register selection = 0;
  TypeId type = 0;
  Tile top_left;
  bool queued = false;

  friend bool operator==(const Build&, const Build&) = default;
};

/// Pays for `count` units, each at the selected building with the shortest queue.
struct Produce {
  Register selection = 0;
  TypeId type = 0;
  u8 count = 1;

  friend bool operator==(const Produce&, const Produce&) = default;
};

struct Research {
  Register selection = 0;
  UpgradeId upgrade = 0;

  friend bool operator==(const Research&, const Research&) = default;
};

/// Refunds a building's job, 0 being the current one, or the building itself while it is unfinished.
struct Cancel {
  EntityId building;
  u8 job = 0;

  friend bool operator==(const Cancel&, const Cancel&) = default;
};

/// Finished units rejoin the end of the selected buildings' queues.
struct SetRepeat {
  Register selection = 0;
  bool repeat = false;

  friend bool operator==(const SetRepeat&, const SetRepeat&) = default;
};

struct SetStance {
  Register selection = 0;
  Stance stance = Stance::aggressive;

  friend bool operator==(const SetStance&, const SetStance&) = default;
};

/// To an ally.
struct GiveOre {
  Seat to = 0;
  i32 amount = 0;

  friend bool operator==(const GiveOre&, const GiveOre&) = default;
};

struct Surrender {
  friend bool operator==(const Surrender&, const Surrender&) = default;
};

enum class CheatKind : u8 {
  ore,      ///< `amount` to `seat`
  spawn,    ///< `amount` of `type` around `at`, for `seat`
  destroy,  ///< all that can be harmed within `amount` tiles of `at`
  reveal,   ///< the team of `seat` sees the whole map for `amount` seconds
  win,      ///< the team of `seat` wins
};

/// Refused unless `Setup::cheats` is set.
struct Cheat {
  CheatKind kind = CheatKind::ore;
  Seat seat = 0;
  TypeId type = 0;
  i32 amount = 0;
  Vec2 at;

  friend bool operator==(const Cheat&, const Cheat&) = default;
};

/// Any field may hold any value: the simulation checks each, and every peer ignores a bad command alike.
using Command =
    std::variant<Select, Order, Build, Produce, Research, Cancel, SetRepeat, SetStance, GiveOre, Surrender, Cheat>;

struct SeatCommand {
  Seat seat = 0;
  Command command;

  friend bool operator==(const SeatCommand&, const SeatCommand&) = default;
};

}  // namespace muster::sim
