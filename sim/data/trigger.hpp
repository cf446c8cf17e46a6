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
  time,       ///< the match reaches `at`
  entered,    ///< a player's ground unit is in `area`
  destroyed,  ///< the map object called `object` is gone; set off by the seat that shot it
};

struct Trigger {
  TriggerKind when = TriggerKind::time;
  Tick at = 0;
  TileRect area;
  std::string object;
  /// Only this seat's units set off an `entered` trigger.
  std::optional<Seat> by;
  /// Ticks until a `time` or `entered` trigger may fire again; 0 fires once.
  Tick repeat = 0;
  std::vector<TriggerAction> actions;

  friend bool operator==(const Trigger&, const Trigger&) = default;
};

}  // namespace muster::sim
