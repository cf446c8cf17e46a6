#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

/// A passive bot gives no orders, which leaves its seat to the map's triggers.
enum class BotLevel : u8 { easy, normal, hard, passive };

inline constexpr u8 max_handicap = 75;

struct SeatSetup {
  std::string name;
  Team team = 0;
  /// An index into `Map::starts`; unused in a scenario.
  u8 start = 0;
  u8 colour = 0;
  std::optional<BotLevel> bot;
  /// The percentage that is taken off the damage that the seat deals, and the ore that its workers carry.
  u8 handicap = 0;

  friend bool operator==(const SeatSetup&, const SeatSetup&) = default;
};

inline constexpr std::size_t max_armies = 16'384;

/// Units, or buildings, spread evenly over an area, avoiding blocked tiles.
struct Army {
  Seat seat = 0;
  TypeId type = 0;
  i32 count = 0;
  Box area;

  friend bool operator==(const Army&, const Army&) = default;
};

enum class Mode : u8 {
  skirmish,  ///< each seat starts with a base
  battle,    ///< each seat starts with `army_size` combat units, and there is no ore
  scenario,  ///< only `armies` are placed
};

/// All that peers must agree on before tick 0.
struct Setup {
  std::shared_ptr<const Rules> rules;
  std::shared_ptr<const Map> map;
  u64 seed = 1;
  std::vector<SeatSetup> seats;
  Mode mode = Mode::skirmish;
  i32 army_size = 0;
  std::vector<Army> armies;
  /// Units that one seat may have before its factories wait.
  i32 unit_cap = 5000;
  /// Without it, every `Cheat` command is refused.
  bool cheats = false;
};

/// Checks that the parts fit each other and the limits. Throws `DataError`.
void validate(const Setup& setup);

}  // namespace muster::sim
