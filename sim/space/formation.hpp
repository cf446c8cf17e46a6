#pragma once

#include <optional>
#include <span>
#include <vector>

#include "sim/data/rules.hpp"
#include "sim/space/slots.hpp"

namespace muster::sim {

/// From the front of a formation to its back.
enum class Echelon : u8 { close_combat, ranged, long_range, unarmed };

inline Echelon echelon_of(const EntityType& type) {
  if (!type.weapon) return Echelon::unarmed;
  if (type.weapon->min_range > Fixed{}) return Echelon::long_range;
  return type.weapon->range < 2_tiles ? Echelon::close_combat : Echelon::ranged;
}

struct Recruit {
  Row row = no_row;
  Vec2 position;
  Domain domain;
  Echelon echelon = Echelon::unarmed;
  /// Filled in by `Formation::arrange`.
  Vec2 slot;
};

/// Gives each unit of an order its own place at the goal, such that few need to cross another's way.
class Formation {
 public:
  explicit Formation(const TileRect& bounds) : finder_(bounds) {}

  /// Takes the memory for an order to so many now.
  void prepare_for(std::size_t recruits);

  /// Round `to`, or along the line from there to `line_end`, or as near as each can get. May reorder `recruits`.
  void arrange(const Passability& passability, const Pathfinder& pathfinder, std::span<Recruit> recruits, Vec2 to,
               std::optional<Vec2> line_end);

 private:
  void arrange_alike(const Passability& passability, const Pathfinder& pathfinder, std::span<Recruit> recruits, Vec2 to,
                     std::optional<Vec2> line_end);
  /// Fills `order` with the indices of `count` places: rank by rank from the front, and left to right in each.
  void rank_and_file(std::vector<u64>& order, u32 count, u32 files, Vec2 forward, auto&& position_of,
                     auto&& echelon_of);
  void sort_by_key(std::vector<u64>& keyed, int key_bits);

  SlotFinder finder_;
  std::vector<Vec2> slots_;
  std::vector<u64> recruit_order_;
  std::vector<u64> slot_order_;
  std::vector<u64> sorting_;
};

}  // namespace muster::sim
