#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/data/map.hpp"
#include "sim/data/rules.hpp"

namespace muster::sim {

/// How far from a start a deposit still counts as its own, in tiles walked.
inline constexpr i32 home_reach = 32;

/// With the fields of `Finding` that each uses.
enum class FindingKind : u8 {
  // Problems.
  fault,              ///< `detail` says, in English, why the simulation would refuse the map
  too_few_starts,     ///< there are only `amount`
  misplaced_object,   ///< an object of the type `detail` is on blocked ground or on another
  no_room_for_base,   ///< at `start`
  start_cut_off,      ///< `start` cannot be reached from `other`, even with every obstacle gone
  start_without_ore,  ///< `start` can reach none
  // Warnings.
  gap_stops_heavies,    ///< units two tiles wide cannot walk from `other` to `start`
  gap_diverts_heavies,  ///< they walk `amount` tiles from `other` to `start`, and the rest `other_amount`
  blocked_ore,          ///< a deposit cannot be reached
  less_home_ore,        ///< `start` has `amount`, but `other` has `other_amount`; likewise the next two
  less_nearest_ore,
  nearer_rival,
};

struct Finding {
  FindingKind kind = FindingKind::fault;
  /// Where to look; always on the map. The middle stands for the whole of it.
  Tile place;
  std::size_t start = 0;
  std::size_t other = 0;
  i64 amount = 0;
  i64 other_amount = 0;
  std::string detail;

  /// The enumerator's name.
  std::string_view kind_name() const;
  /// In English, with the place.
  std::string text() const;

  friend bool operator==(const Finding&, const Finding&) = default;
};

struct StartSurvey {
  /// In tiles, to each start, with every obstacle standing; nothing where that leaves no way.
  std::vector<std::optional<i32>> walks;
  /// In the deposits that this start reaches before any other: those within `home_reach`, and all of them.
  i64 home_ore = 0;
  i64 nearest_ore = 0;

  /// The index of the start that is the shortest walk away.
  std::optional<std::size_t> nearest_rival() const;
};

// In place of a start's index.
inline constexpr u8 reached_by_several = 254;
inline constexpr u8 reached_by_none = 255;

struct DepositSurvey {
  /// An index into `Map::objects`.
  std::size_t object = 0;
  u8 first_to_arrive = reached_by_none;
  /// In tiles, from the nearest start and from the next nearest.
  std::optional<i32> walk;
  std::optional<i32> rival_walk;
};

struct MapSurvey {
  i32 open_tiles = 0;
  std::vector<StartSurvey> starts;
  std::vector<DepositSurvey> deposits;
  /// For each tile, row after row, the start that is the shortest walk from it. Empty if `starts` is.
  std::vector<u8> first_to_arrive;
  /// What makes the map unplayable.
  std::vector<Finding> problems;
  /// What makes it unfair or awkward.
  std::vector<Finding> warnings;
};

/// Judges whether a skirmish on `map` can be played, and how fair it is. It walks the whole map from each start, which
/// on a large one takes longer than a frame. After a `fault`, nothing is measured.
MapSurvey survey(const Map& map, const Rules& rules);

}  // namespace muster::sim
