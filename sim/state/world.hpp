#pragma once

#include <array>
#include <memory>

#include "sim/data/setup.hpp"
#include "sim/space/passability.hpp"
#include "sim/space/quadtree.hpp"
#include "sim/state/stats.hpp"
#include "sim/state/tables.hpp"

namespace muster::sim {

/// Entities take rows a page at a time, and a page belongs to one seat.
inline constexpr u32 page_rows = 64;

/// The tiles under something of `footprint` whose middle is at `position`.
constexpr TileRect footprint_at(Vec2 position, i32 footprint) {
  return TileRect::square(tile_at(position - Vec2{half_tile, half_tile} * footprint), footprint);
}

/// A match at one tick: the state, and what follows from it. It is a value; assigning to a used one reuses its memory.
struct World : State {
  std::shared_ptr<const Setup> setup;

  // Derived from the state, and rebuilt after a restore.
  /// The first row of each of a seat's pages.
  std::array<std::vector<Row>, max_seats + 1> pages;
  std::array<Team, max_seats + 1> teams{};
  /// By seat, then type.
  std::vector<Stats> stats;
  u32 type_count = 0;
  /// Shared between copies until one of them changes it.
  std::shared_ptr<const Passability> passability;
  /// Holds every living entity.
  Quadtree tree;

  const Rules& rules() const { return *setup->rules; }
  const Map& map() const { return *setup->map; }
  Tick tick() const { return globals.tick[0]; }
  Seat seat_count() const { return static_cast<Seat>(setup->seats.size()); }
  bool over() const { return globals.over[0] != 0; }
  std::optional<Team> winner() const {
    return globals.winner[0] == no_team ? std::nullopt : std::optional{globals.winner[0]};
  }
  /// Living units of all seats.
  i32 unit_count() const;

  Row rows() const { return static_cast<Row>(entities.id.size()); }
  bool has(Row row, Traits any_of) const { return (entities.traits[row] & any_of) != 0; }
  Seat seat_of(Row row) const { return entities.id[row].seat(); }
  Team team_of(Row row) const { return teams[seat_of(row)]; }
  const EntityType& type_of(Row row) const { return rules().types[entities.type[row]]; }
  /// Of anything but a unit.
  TileRect footprint_of(Row row) const { return footprint_at(entities.position[row], type_of(row).footprint); }
  const Stats& stats_of(Seat seat, TypeId type) const { return stats[seat * type_count + type]; }
  const Stats& stats_of(Row row) const { return stats_of(seat_of(row), entities.type[row]); }

  /// The row of a seat's slot, used or free, or `no_row` if the seat has no such slot.
  Row slot_row(Seat seat, u32 slot) const {
    if (seat > neutral_seat || slot / page_rows >= pages[seat].size()) return no_row;
    return pages[seat][slot / page_rows] + slot % page_rows;
  }
  /// `no_row` unless `id`, which may be any value, names a living entity.
  Row find(EntityId id) const {
    const Row row = slot_row(id.seat(), id.slot());
    return row != no_row && entities.id[row] == id && has(row, trait::alive) ? row : no_row;
  }
  /// Calls `visit(row)` for each of the seat's entities with any of the traits, by slot.
  void for_each_of(Seat seat, Traits any_of, auto&& visit) const {
    // By index, since a visit may add a page.
    for (std::size_t page = 0; page < pages[seat].size(); ++page) {  // NOLINT(modernize-loop-convert)
      for (Row row = pages[seat][page], end = row + page_rows; row < end; ++row) {
        if (has(row, any_of)) visit(row);
      }
    }
  }

  /// The hundredths of a tick's work that a building gets done in a tick.
  i32 work_rate(Row row) const;
  /// The `progress` at which a building is built, or its current job is done; 0 with nothing under way.
  i32 work_needed(Row row) const;
  /// Calls `visit(task)` for the entity's current task, if it has one, and each that waits.
  void for_each_task(Row row, auto&& visit) const {
    if (entities.order[row] != OrderKind::stop) visit(current_task(row));
    for (u32 link = entities.queue[row]; link != no_link; link = queued.next[link]) visit(queued.task(link));
  }
  Task current_task(Row row) const {
    return {entities.order[row], entities.subject[row], entities.goal[row], entities.pace[row]};
  }

  i32 fog_width() const { return divide_rounding_up(map().width, Fog::cell_side); }
  i32 fog_height() const { return divide_rounding_up(map().height, Fog::cell_side); }
  u32 fog_cell(Tile tile) const {
    return static_cast<u32>(tile.y / Fog::cell_side * fog_width() + tile.x / Fog::cell_side);
  }
  /// `point` is on the map or its edge.
  TeamMask teams_watching(Vec2 point) const {
    const Tile tile = tile_at(point);
    return fog.visible[fog_cell({std::min(tile.x, map().width - 1), std::min(tile.y, map().height - 1)})];
  }
};

/// Those that every entity of a type has.
Traits traits_of(const EntityType& type);

/// Rebuilds the pages, teams and stats of a world whose setup and state are in place.
void derive_tables(World& world);
void derive_stats(World& world, Seat seat);

}  // namespace muster::sim
