#include "sim/systems/endings.hpp"

#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"

namespace muster::sim {
namespace {

constexpr Tick first_sample_period = 10 * ticks_per_second;
/// Past twice this many samples, every other one is dropped.
constexpr Tick fewest_samples = 128;

bool can_fight_on(const World& world, Seat seat) {
  if (world.seats.vital_buildings[seat] > 0) return true;
  if (world.setup->mode == Mode::skirmish) return false;
  return (world.setup->mode == Mode::battle ? world.seats.units[seat] : world.seats.entities[seat]) > 0;
}

void sample_history(World& world) {
  History& history = world.history;
  if (!history.tick.empty() && history.tick.back() == world.tick()) return;
  for (Seat seat = 0; seat < world.seat_count(); ++seat) {
    const u32 sample = add_row(history);
    history.tick[sample] = world.tick();
    history.mined[sample] = world.seats.mined[seat];
    history.units[sample] = world.seats.units[seat];
    history.kills[sample] = world.seats.kills[seat];
    world.for_each_of(seat, trait::armed, [&](Row row) {
      if (world.has(row, trait::unit)) history.army_value[sample] += world.type_of(row).cost;
    });
  }
}

}  // namespace

void defeat(Context& context, Seat seat) {
  context.world.seats.defeated[seat] = 1;
  context.emit({.kind = EventKind::defeated, .seat = seat, .seen_by = static_cast<TeamMask>(~0U)});
  context.world.for_each_of(seat, trait::alive, [&](Row row) { doom(context, row); });
}

void end_match(Context& context, Team winner) {
  World& world = context.world;
  if (world.over()) return;
  world.globals.over[0] = 1;
  world.globals.winner[0] = winner;
  sample_history(world);
}

void judge_defeat(Context& context) {
  World& world = context.world;
  TeamMask playing = 0;
  TeamMask standing = 0;
  for (Seat seat = 0; seat < world.seat_count(); ++seat) {
    if (!world.over() && world.seats.defeated[seat] == 0 && !can_fight_on(world, seat)) defeat(context, seat);
    playing |= team_bit(world.teams[seat]);
    if (world.seats.defeated[seat] == 0) standing |= team_bit(world.teams[seat]);
  }
  remove_doomed(context);
  if (standing == 0) end_match(context, no_team);
  if (std::has_single_bit(standing) && standing != playing)
    end_match(context, static_cast<Team>(std::countr_zero(standing)));
}

void record_history(Context& context) {
  World& world = context.world;
  const Tick period = first_sample_period << std::bit_width(world.tick() / (2 * fewest_samples * first_sample_period));
  if (world.over() || world.tick() % period != 0) return;
  keep_rows(world.history, [&](u32 sample) { return world.history.tick[sample] % period == 0; });
  sample_history(world);
}

}  // namespace muster::sim
