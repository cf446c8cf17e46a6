#pragma once

#include <compare>

#include "sim/limits.hpp"

namespace muster::sim {

using Tick = u32;
using Seat = u8;
using Team = u8;
/// Bit t stands for team t.
using TeamMask = u16;
/// An index into `Rules::types`.
using TypeId = u8;
/// An index into `Rules::upgrades`.
using UpgradeId = u8;
/// Bit u stands for upgrade u.
using UpgradeMask = u32;
/// Where an entity lies in the world's columns. Commands and views use `EntityId` instead.
using Row = u32;

/// Owns ore, obstacles and whatever else belongs to no player.
inline constexpr Seat neutral_seat = max_seats;
inline constexpr Team no_team = 0xff;
inline constexpr Row no_row = 0xffff'ffff;

constexpr TeamMask team_bit(Team team) { return team < max_seats ? static_cast<TeamMask>(1U << team) : TeamMask{0}; }

/// Names an entity by its seat, its slot among that seat's entities, and how often the slot has been used.
/// Slots count per seat, so one seat's ids never depend on what another builds. The default id names nothing.
struct EntityId {
  static constexpr int slot_bits = 18;
  static constexpr int seat_bits = 5;
  static constexpr u32 last_generation = (1U << (32 - slot_bits - seat_bits)) - 1;

  u32 raw = 0;

  static constexpr EntityId of(Seat seat, u32 slot, u32 generation) {
    return {generation << (slot_bits + seat_bits) | u32{seat} << slot_bits | slot};
  }

  constexpr u32 slot() const { return raw & ((1U << slot_bits) - 1); }
  constexpr Seat seat() const { return static_cast<Seat>(raw >> slot_bits & ((1U << seat_bits) - 1)); }
  /// Starts at 1.
  constexpr u32 generation() const { return raw >> (slot_bits + seat_bits); }
  constexpr explicit operator bool() const { return raw != 0; }
  friend constexpr auto operator<=>(EntityId, EntityId) = default;
};

}  // namespace muster::sim
