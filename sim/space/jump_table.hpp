#pragma once

#include <vector>

#include "sim/space/compass.hpp"
#include "sim/space/passability.hpp"

namespace muster::sim {

/// For each node and way, how far a search can skip ahead (JPS+). A jump point is a node where a straight run has
/// just passed the corner of an obstacle, the only place where a shortest path needs to turn outward.
class JumpTable {
 public:
  JumpTable(const Passability& passability, Girth girth);

  void repair(const Passability& passability, const TileRect& changed);

  void prefetch(Tile node) const { __builtin_prefetch(&entries_[index(node)]); }
  bool can_step(Tile node, Compass way) const { return entry(node, way) != 0; }
  /// Whether a straight run ends at a jump point rather than at a wall.
  bool meets_jump_point(Tile node, Compass way) const { return (entry(node, way) & jump_point_bit) != 0; }

  /// Steps to the end of a straight run.
  i32 straight_run(Tile node, Compass way) const {
    for (i32 skipped = 0;; skipped += longest_straight - 1) {
      const i32 steps = entry(node + step_of(way, skipped), way) & longest_straight;
      if (steps < longest_straight) return skipped + steps;
    }
  }

  /// Diagonal steps that pass no wall, and no node from which a straight run meets a jump point.
  i32 diagonal_run(Tile node, Compass way) const { return entry(node, way); }

  friend bool operator==(const JumpTable&, const JumpTable&) = default;

 private:
  static constexpr u8 jump_point_bit = 0x80;
  /// Entries saturate, which keeps them in a byte and bounds how far a change spreads.
  static constexpr u8 longest_straight = 0x7f;
  static constexpr u8 longest_diagonal = 32;

  i32 index(Tile node) const { return node.y * width_ + node.x; }
  u8 entry(Tile node, Compass way) const { return entries_[index(node)][static_cast<u8>(way)]; }
  u8& entry(Tile node, Compass way) { return entries_[index(node)][static_cast<u8>(way)]; }
  /// What an entry should be, given those of the next node along.
  u8 derive(const Passability& passability, Tile node, Compass way) const;
  /// Corrects an entry and all that depend on it.
  void settle(const Passability& passability, Tile node, Compass way);

  Girth girth_;
  i32 width_;
  std::vector<std::array<u8, 8>> entries_;
};

}  // namespace muster::sim
