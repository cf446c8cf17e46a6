#pragma once

#include <optional>
#include <vector>

#include "sim/hot_loop.hpp"
#include "sim/math/random.hpp"
#include "sim/space/formation.hpp"
#include "sim/space/overlaps.hpp"
#include "sim/state/event.hpp"
#include "sim/state/world.hpp"
#include "sim/systems/body.hpp"

namespace muster::sim {

/// What the quadtree's items say of their entities.
namespace tag {
inline constexpr u8 ground_unit = 1U << 0U;
inline constexpr u8 air_unit = 1U << 1U;
inline constexpr u8 unit = ground_unit | air_unit;
/// Walks, has just moved, or overlaps another. Away from such units, collision has nothing to do.
inline constexpr u8 restless = 1U << 2U;
inline constexpr u8 unarmed_structure = 1U << 3U;
}  // namespace tag

struct Discharge {
  Row shooter = no_row;
  Row target = no_row;
};

/// Units near each other, with goals near each other, that share one search.
struct Party {
  Domain domain;
  Box starts;
  Box goals;
  std::vector<Row> members;
};

/// The world, and all that the systems need to change it. Nothing here but `world` carries meaning from one tick to
/// the next: the rest follows from it, or is working memory.
struct Context {
  static constexpr u32 chunk_rows = 32 * page_rows;

  /// What one chunk of a parallel phase leaves for the serial step after it.
  struct alignas(64) ChunkOutput {
    std::vector<Row> rows;
    std::vector<Discharge> discharges;
  };

  struct alignas(64) WorkerScratch {
    PathScratch path;
    std::vector<Tile> corners;
    OverlapFinder overlaps;
  };

  /// Who is at a deposit, and who is bound to it.
  struct Crew {
    i32 mining = 0;
    i32 assigned = 0;
  };

  /// Who last looked out from a fog cell, and how far.
  struct Lookout {
    Team team = no_team;
    u8 radius = 0;
  };

  explicit Context(std::shared_ptr<const Setup> setup) : formation(setup->map->bounds()) {
    world.setup = std::move(setup);
  }

  /// Calls `visit(first, end, output, scratch)` for each chunk of rows, in parallel. `output` starts empty.
  void for_each_chunk(auto&& visit) {
    const u32 count = (world.rows() + chunk_rows - 1) / chunk_rows;
    outputs.resize(count);
    executor->for_each_chunk(count, [&](u32 chunk, u32 worker) {
      ChunkOutput& output = outputs[chunk];
      output.rows.clear();
      output.discharges.clear();
      visit(chunk * chunk_rows, std::min(world.rows(), (chunk + 1) * chunk_rows), output, scratch[worker]);
    });
  }
  /// Calls `visit(row)` for the rows that the last parallel phase left, in order.
  void for_each_output_row(auto&& visit) const {
    for (const ChunkOutput& output : outputs) {
      for (const Row row : output.rows) visit(row);
    }
  }

  /// A value that is fixed by the seed, the tick and `about`.
  u64 chance(u64 about) const { return scramble(scramble(scramble(world.globals.seed[0]) + world.tick()) ^ about); }
  /// Calls `visit(seat)` for each seat of the match, starting with a different one each tick.
  void for_each_seat(auto&& visit) const {
    const Seat count = world.seat_count();
    const u64 first = chance(0) % count;
    for (Seat step = 0; step < count; ++step) visit(static_cast<Seat>((first + step) % count));
  }
  /// True once in `period` ticks, a power of two. Equal slots of different seats act together, which keeps mirrored
  /// fights even, and so do runs of eight, which share cache lines.
  bool is_due(Row row, u32 period) const {
    return ((world.entities.id[row].raw / 8 + world.tick()) & (period - 1)) == 0;
  }

  void emit(Event event) {
    event.tick = world.tick();
    events.push_back(event);
  }
  /// An event about an entity, for those who see it.
  void emit(EventKind kind, Row row, i32 value = 0) {
    const Entities& entities = world.entities;
    emit({.kind = kind,
          .seat = world.seat_of(row),
          .type = entities.type[row],
          .seen_by = entities.seen_by[row],
          .entity = entities.id[row],
          .at = entities.position[row],
          .value = value});
  }
  /// An event for a seat's own team.
  void tell(Seat seat, Event event) {
    event.seat = seat;
    event.seen_by = team_bit(world.teams[seat]);
    emit(event);
  }
  void refuse(Seat seat, Refusal why, Vec2 at = {}) {
    tell(seat, {.kind = EventKind::refused, .at = at, .value = static_cast<i32>(why)});
  }

  World world;
  /// Absent only while the first buildings are placed.
  std::optional<Pathfinder> pathfinder;
  std::vector<Event> events;
  Executor* executor = nullptr;

  std::vector<ChunkOutput> outputs;
  std::vector<WorkerScratch> scratch;
  /// By row; only units have one.
  std::vector<Body> bodies;
  /// By chunk of the quadtree: the pairs of items that reach into another.
  std::vector<std::vector<std::pair<Quadtree::Item, Quadtree::Item>>> border_pairs;
  /// Rows to remove at the end of this tick.
  std::vector<Row> doomed;
  Quadtree::Builder tree_builder;
  Formation formation;
  std::vector<Row> selection;
  std::vector<Recruit> recruits;
  std::array<std::vector<Party>, max_seats + 1> parties;
  std::vector<u32> waypoint_moves;
  /// Of the players, a seat after another. Buildings are the finished ones, and sites the planned.
  std::vector<Row> workers;
  std::vector<Row> buildings;
  std::vector<Row> sites;
  std::array<std::vector<Row>, max_seats> depots;
  /// By the neutral seat's slot.
  std::vector<Crew> crews;
  std::vector<Lookout> lookouts;
};

}  // namespace muster::sim
