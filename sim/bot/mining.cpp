#include "sim/bot/mining.hpp"

namespace muster::sim::bot {
namespace {

struct Mine {
  const EntityView* deposit;
  i32 places;
  i32 crew = 0;
};

/// As many workers as keep the deposit mined without a pause, while the others walk.
i32 places_at(const Situation& situation, const EntityView& deposit, const EntityView& depot, TypeId worker_type) {
  const EntityType& worker = situation.type(worker_type);
  const Fixed gap = distance(deposit.position, depot.position) - situation.type(deposit.type).radius -
                    situation.type(depot.type).radius;
  const i32 walking = 2 * std::max(gap.raw, 0) / std::max(worker.speed.raw, 1);
  const i32 mining = worker.worker->mining_time;
  const i32 miners = std::min(situation.type(deposit.type).miners, 8);
  return std::min((miners * (mining + walking) + mining / 2) / mining, 3 * miners);
}

std::vector<Mine> usable_mines(const Situation& situation) {
  const Knowledge& known = situation.known;
  const TypeId worker = known.workers.front().type;
  const auto usable = [&](const EntityView& deposit) {
    // A lone scout is no reason to run.
    return deposit.id && situation.geography.reachable(deposit.position) &&
           known.danger_near(deposit.position) <= 8 * situation.arsenal.worth(worker);
  };
  std::vector<Mine> mines;
  for (const EntityView& deposit : known.deposits) {
    const EntityView* depot = depot_serving(situation, known.buildings, deposit.position);
    if (depot == nullptr || depot->has(trait::unfinished) || !usable(deposit)) continue;
    mines.push_back({&deposit, places_at(situation, deposit, *depot, worker)});
  }
  if (!mines.empty()) return mines;
  // With no ore by a depot, a long haul can still pay for a new one.
  const EntityView* nearest = least(known.deposits, [&](const EntityView& deposit) {
    return cost_if(usable(deposit), situation.geography.walk_to(tile_at(deposit.position)).value_or(0));
  });
  if (nearest != nullptr) mines.push_back({nearest, 1});
  return mines;
}

}  // namespace

const EntityView* depot_serving(const Situation& situation, const std::vector<EntityView>& buildings, Vec2 deposit) {
  return least(buildings, [&](const EntityView& building) {
    const i64 gap = distance_squared(building.position, deposit);
    return cost_if(gap <= depot_reach.squared() && situation.type(building.type).depot, gap);
  });
}

i32 mining_places(const Situation& situation) {
  const auto worker = situation.arsenal.worker();
  if (!worker) return 0;
  // A deposit that is nearly spent does not count, so that the next depot is ready in time.
  const i32 few_loads = 30 * situation.type(*worker).worker->carry;
  i32 places = 0;
  for (const EntityView& deposit : situation.known.deposits) {
    const EntityView* depot = depot_serving(situation, situation.known.buildings, deposit.position);
    if (depot != nullptr && deposit.ore > few_loads) places += places_at(situation, deposit, *depot, *worker);
  }
  return places;
}

bool is_occupied(const Situation& situation, const EntityView& worker) {
  const Purpose purpose = situation.dispatcher.errand_of(worker.id).purpose;
  if (situation.dispatcher.in_transit(worker.id)) return purpose != Purpose::mine;
  return worker.order == OrderKind::repair || (purpose == Purpose::survey && worker.order == OrderKind::move);
}

void assign_miners(Situation& situation) {
  if (situation.known.workers.empty()) return;
  std::vector<Mine> mines = usable_mines(situation);
  if (mines.empty()) return;

  // Each with the mine that it works at, which is full, if any.
  std::vector<std::pair<const EntityView*, Mine*>> spare;
  for (const EntityView& worker : situation.known.workers) {
    if (is_occupied(situation, worker)) continue;
    const Errand errand = situation.dispatcher.errand_of(worker.id);
    const bool at_work = worker.order == OrderKind::gather || situation.dispatcher.in_transit(worker.id);
    Mine* mine = least(mines, [&](const Mine& m) { return cost_if(at_work && m.deposit->id == errand.target, 0); });
    if (mine != nullptr && mine->crew < mine->places) {
      ++mine->crew;
    } else {
      spare.emplace_back(&worker, mine);
    }
  }
  for (const auto& [worker, full_mine] : spare) {
    const Vec2 position = worker->position;
    Mine* mine = least(mines, [&](const Mine& m) {
      constexpr i64 further_than_any = 2 * i64{max_map_side};
      const i64 crowding = m.crew < m.places ? m.crew : further_than_any + 8 * i64{m.crew - m.places};
      return crowding + tiles_between(position, m.deposit->position);
    });
    if (full_mine != nullptr && mine->crew >= mine->places) mine = full_mine;
    ++mine->crew;
    if (mine != full_mine) situation.dispatcher.send(worker->id, Purpose::mine, {}, mine->deposit->id);
  }
}

}  // namespace muster::sim::bot
