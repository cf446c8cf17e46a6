#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/math/tile.hpp"
#include "sim/state/ids.hpp"

namespace muster::sim {

enum class ActionKind : u8 {
  spawn,    ///< `amount` of `type` in `area`, for the seat
  message,  ///< shows `text` to the seat
  reveal,   ///< the seat's team sees `area` for `duration`
  grant,    ///< `amount` ore to the seat
  damage,   ///< `amount` to everything in `area`
  remove,   ///< takes away the map object called `object`
  win,      ///< the seat's team wins
  goal,     ///< shows `text` to the seat, and points at `area`, until its next goal
};

struct TriggerAction {
  ActionKind kind = ActionKind::message;
  /// Without it, the seat that set the trigger off, or every seat if none did.
  std::optional<Seat> seat;
  std::string type;
  std::string text;
  std::string object;
  TileRect area;
  i32 amount = 0;
  Tick duration = 0;

  friend bool operator==(const TriggerAction&, const TriggerAction&) = default;
};

enum class TriggerKind : u8 {
  time,       ///< `at` has passed since the match began, or since `after` fired
  entered,    ///< a player's ground unit is in `area`
  destroyed,  ///< the map object called `object` is gone; set off by the seat that shot it
  owns,       ///< a player has `amount` of `type`, finished
  mined,      ///< a player has mined `amount` ore
};

struct Trigger {
  TriggerKind when = TriggerKind::time;
  Tick at = 0;
  TileRect area;
  std::string object;
  std::string type;
  i32 amount = 0;
  /// Only this seat sets off an `entered`, `owns` or `mined` trigger.
  std::optional<Seat> by;
  /// Ticks until it may fire again; 0 fires once, as a `destroyed` trigger always does.
  Tick repeat = 0;
  std::vector<TriggerAction> actions;
  /// What other triggers call it; may be empty.
  std::string name;
  /// Unless empty, it sleeps until the earlier trigger of this name has fired.
  std::string after;

  friend bool operator==(const Trigger&, const Trigger&) = default;
};

}  // namespace muster::sim
