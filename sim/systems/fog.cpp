#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"

namespace muster::sim {
namespace {

/// Divides a second, so that `seen_lately` turns over on an update.
constexpr Tick fog_period = 6;
static_assert(ticks_per_second % fog_period == 0);

constexpr i32 longest_sight = max_reach.floor() / Fog::cell_side;

/// By radius and row, in cells: how far a disc reaches to either side.
constexpr auto disc_half_widths = [] {
  std::array<std::array<i32, longest_sight + 1>, longest_sight + 1> widths{};
  for (i32 radius = 0; radius <= longest_sight; ++radius) {
    for (i32 row = 0; row <= radius; ++row) {
      i32& width = widths[radius][row];
      while ((width + 1) * (width + 1) + row * row <= radius * radius + radius) ++width;
    }
  }
  return widths;
}();

TileRect cells_under(const TileRect& tiles) {
  return {tiles.left / Fog::cell_side, tiles.top / Fog::cell_side, divide_rounding_up(tiles.right, Fog::cell_side),
          divide_rounding_up(tiles.bottom, Fog::cell_side)};
}

TeamMask teams_watching(const World& world, const TileRect& tiles) {
  TeamMask teams = 0;
  const i32 width = world.fog_width();
  cells_under(tiles).for_each([&](Tile cell) { teams |= world.fog.visible[cell.y * width + cell.x]; });
  return teams;
}

/// A crowd sees little more than its edge does, so each disc leaves out what a neighbouring cell's has covered.
void look_round(Context& context) {
  World& world = context.world;
  const i32 width = world.fog_width();
  const i32 height = world.fog_height();
  context.lookouts.assign(world.fog.visible.size(), {});
  Context::Lookout* const lookouts = context.lookouts.data();
  TeamMask* const visible = world.fog.visible.data();
  for (Seat seat = 0; seat < world.seat_count(); ++seat) {
    const Team team = world.teams[seat];
    const TeamMask bit = team_bit(team);
    world.for_each_of(seat, trait::alive, [&](Row row) {
      const Tile tile = tile_at(world.entities.position[row]);
      const Tile cell{tile.x / Fog::cell_side, tile.y / Fog::cell_side};
      const i32 radius = (world.stats_of(seat, world.entities.type[row]).sight / Fog::cell_side + half_tile).floor();
      Context::Lookout* const here = lookouts + std::ptrdiff_t{cell.y} * width + cell.x;
      const auto covers = [&](const Context::Lookout& other) { return other.team == team && other.radius >= radius; };
      if (covers(*here) || world.has(row, trait::planned)) return;
      *here = {team, static_cast<u8>(radius)};

      const bool left_covered = cell.x > 0 && covers(here[-1]);
      const bool right_covered = cell.x + 1 < width && covers(here[1]);
      for (i32 y = std::max(0, cell.y - radius); y <= std::min(height - 1, cell.y + radius); ++y) {
        const i32 half_width = disc_half_widths[radius][std::abs(y - cell.y)];
        const i32 first = std::max(0, left_covered ? cell.x + half_width : cell.x - half_width);
        const i32 last = std::min(width - 1, right_covered ? cell.x - half_width : cell.x + half_width);
        for (i32 x = first; x <= last; ++x) visible[y * width + x] |= bit;
      }
    });
  }
}

void apply_reveals(World& world) {
  Reveals& reveals = world.reveals;
  keep_rows(reveals, [&](u32 reveal) {
    cells_under(reveals.area[reveal]).for_each([&](Tile cell) {
      world.fog.visible[cell.y * world.fog_width() + cell.x] |= reveals.teams[reveal];
    });
    return reveals.until[reveal] > world.tick();
  });
}

void update_structure(World& world, Row row) {
  Entities& entities = world.entities;
  const TeamMask watching =
      world.has(row, trait::planned) ? TeamMask{0} : teams_watching(world, world.footprint_of(row));
  const auto now = static_cast<TeamMask>(watching | team_bit(world.team_of(row)));
  const auto lost = static_cast<TeamMask>(entities.seen_by[row] & ~now);
  entities.seen_by[row] = now;
  if (lost == 0) return;
  Memories& memories = world.memories;
  const u32 memory = add_row(memories);
  memories.teams[memory] = lost;
  memories.id[memory] = entities.id[row];
  memories.type[memory] = entities.type[row];
  memories.traits[memory] = static_cast<Traits>(entities.traits[row] & ~trait::repeats);
  memories.position[memory] = entities.position[row];
  memories.health[memory] = entities.health[row];
  memories.ore[memory] = entities.ore[row];
  memories.progress[memory] = world.has(row, trait::unfinished) ? entities.progress[row] : 0;
}

void forget_what_is_seen(World& world) {
  Memories& memories = world.memories;
  keep_rows(memories, [&](u32 memory) {
    const TileRect footprint =
        footprint_at(memories.position[memory], world.rules().types[memories.type[memory]].footprint);
    memories.teams[memory] &= static_cast<TeamMask>(~teams_watching(world, footprint));
    return memories.teams[memory] != 0;
  });
}

}  // namespace

MUSTER_HOT_LOOP void update_fog(Context& context) {
  World& world = context.world;
  if (world.tick() % fog_period != 0) return;
  Fog& fog = world.fog;
  std::ranges::fill(fog.visible, 0);
  look_round(context);
  apply_reveals(world);
  std::ranges::transform(fog.explored, fog.visible, fog.explored.begin(), std::bit_or<TeamMask>{});
  forget_what_is_seen(world);

  Entities& entities = world.entities;
  const u32 turnover = world.tick() % ticks_per_second == 0 ? 16 : 0;
  const i32 width = world.fog_width();
  context.for_each_chunk([&](Row first, Row end, Context::ChunkOutput& output, auto& /*scratch*/) {
    for (Row row = first; row < end; ++row) {
      // What was seen until now counts toward the second that begins.
      entities.seen_lately[row] = entities.seen_lately[row] << turnover | entities.seen_by[row];
      if (world.has(row, trait::unit)) {
        const Tile tile = tile_at(entities.position[row]);
        entities.seen_by[row] = fog.visible[tile.y / Fog::cell_side * width + tile.x / Fog::cell_side];
      } else if (world.has(row, trait::alive)) {
        output.rows.push_back(row);
      }
    }
  });
  context.for_each_output_row([&](Row row) { update_structure(world, row); });
}

}  // namespace muster::sim
