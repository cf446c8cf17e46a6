#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/math/vec2.hpp"
#include "sim/state/ids.hpp"

namespace muster::app {

/// What a match needs to know of one tick. Unlike the world, a confirmed one is the same on every peer.
struct Tally {
  sim::Tick tick = 0;
  sim::u64 checksum = 0;
  /// Run so far, of all seats.
  sim::u64 commands = 0;
  sim::i32 units = 0;
  bool over = false;
  std::optional<sim::Team> winner;
  /// Bit s stands for seat s.
  sim::u16 defeated = 0;

  friend bool operator==(const Tally&, const Tally&) = default;
};

/// How the peers chose the state to go on from.
enum class Remedy : sim::u8 {
  majority,     ///< most of them had it
  resimulated,  ///< most had not, but got it when they simulated the ticks again
  fixed_rule,   ///< they still differed, and took that of the first among them
};

/// One way in which some peers came to differ from the match.
struct Desync {
  /// The first that differs.
  sim::Tick tick = 0;
  /// Of the peers that differed; an observer or a server has none.
  std::vector<sim::Seat> seats;
  /// None if the difference is not in an entity.
  sim::EntityId entity;
  /// An entity's column, or `TABLE.COLUMN`. Empty if those peers left before they could tell.
  std::string field;
  /// If not, many rows differed at once, and `entity` is one of those that differed a few ticks later.
  bool exact = true;
  Remedy remedy = Remedy::majority;
  /// If not, they had diverged too often and were removed.
  bool healed = true;
  /// Empty if it could not be written.
  std::filesystem::path report;
};

struct PeerChecksum {
  std::optional<sim::Seat> seat;
  bool local = false;
  sim::Tick tick = 0;
  /// The 32 bits that peers compare.
  sim::u32 value = 0;
};

/// A desync at more length.
struct DesyncDetail {
  Desync desync;
  std::optional<std::string> phase;
  /// The values of the desync's field, if the states are known.
  std::string agreed_value;
  std::string odd_value;
  /// Where its entity stood.
  std::optional<sim::Vec2> place;
  /// The checksum of each column, if the states are known.
  std::vector<sim::u64> agreed_columns;
  std::vector<sim::u64> odd_columns;
};

/// What a window shows of the peers' agreement.
struct SyncStatus {
  std::vector<PeerChecksum> peers;
  bool healing = false;
  /// Oldest first, and none is null.
  std::vector<std::shared_ptr<const DesyncDetail>> desyncs;
};

/// A fault that this peer put in on purpose.
struct Corruption {
  sim::Tick tick = 0;
  sim::EntityId entity;
};

}  // namespace muster::app
