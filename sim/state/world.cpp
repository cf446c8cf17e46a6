#include "sim/state/world.hpp"

#include <numeric>

namespace muster::sim {

i32 World::unit_count() const { return std::accumulate(seats.units.begin(), seats.units.end(), 0); }

i32 World::work_rate(Row row) const {
  const Seat seat = seat_of(row);
  const i64 supplied = seats.power_supplied[seat];
  const i64 drawn = seats.power_drawn[seat];
  if (drawn <= supplied || type_of(row).power >= 0) return 100;
  return std::max(rules().min_power_percent, static_cast<i32>(supplied * 100 / drawn));
}

i32 World::work_needed(Row row) const {
  if (has(row, trait::unfinished)) return type_of(row).build_time * 100;
  if (entities.order[row] == OrderKind::produce) return rules().types[entities.subject[row]].build_time * 100;
  return entities.order[row] == OrderKind::research ? rules().upgrades[entities.subject[row]].research_time * 100 : 0;
}

Traits traits_of(const EntityType& type) {
  const auto when = [](bool condition, Traits traits) { return condition ? traits : Traits{0}; };
  return trait::alive | when(type.category == Category::unit, trait::unit) |
         when(type.category == Category::building, trait::building) |
         when(type.category != Category::deposit && type.category != Category::prop, trait::harmable) |
         when(type.flies, trait::flies) | when(type.weapon.has_value(), trait::armed) |
         when(type.worker.has_value(), trait::worker);
}

void derive_tables(World& world) {
  for (auto& pages : world.pages) pages.clear();
  for (Row row = 0; row < world.rows(); row += page_rows) world.pages[world.seat_of(row)].push_back(row);
  world.teams.fill(no_team);
  for (Seat seat = 0; seat < world.seat_count(); ++seat) world.teams[seat] = world.setup->seats[seat].team;
  world.stats.resize(world.teams.size() * world.rules().types.size());
  world.type_count = static_cast<u32>(world.rules().types.size());
  for (Seat seat = 0; seat <= neutral_seat; ++seat) derive_stats(world, seat);
}

void derive_stats(World& world, Seat seat) {
  const i64 percent = seat < world.seat_count() ? 100 - world.setup->seats[seat].handicap : 100;
  for (u32 type = 0; type < world.type_count; ++type) {
    Stats& stats = world.stats[seat * world.type_count + type];
    stats = stats_of(world.rules(), static_cast<TypeId>(type), world.seats.upgrades[seat]);
    // Rounded up, so that nothing becomes useless.
    for (i32* amount : {&stats.damage, &stats.carry}) *amount = static_cast<i32>((*amount * percent + 99) / 100);
  }
}

}  // namespace muster::sim
