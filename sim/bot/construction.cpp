#include "sim/bot/construction.hpp"

#include "sim/bot/mining.hpp"
#include "sim/bot/siting.hpp"

namespace muster::sim::bot {
namespace {

constexpr Tick shun_time = minutes(2);
constexpr Tick site_patience = seconds(45);

const EntityView* nearest_free_worker(const Situation& situation, Vec2 to) {
  return least(situation.known.workers, [&](const EntityView& worker) {
    const Errand errand = situation.dispatcher.errand_of(worker.id);
    const bool surveys_here = errand.purpose == Purpose::survey && within(errand.goal, to, depot_reach);
    return cost_if(surveys_here || !is_occupied(situation, worker), distance_squared(worker.position, to));
  });
}

/// The buildings that workers are at, or have been sent to.
std::vector<EntityId> attended_buildings(const Situation& situation) {
  std::vector<EntityId> attended;
  for (const EntityView& worker : situation.known.workers) {
    if (situation.dispatcher.in_transit(worker.id)) {
      attended.push_back(situation.dispatcher.errand_of(worker.id).target);
    } else if (worker.order == OrderKind::repair) {
      for (const Task& task : situation.view.tasks(worker.id)) attended.push_back({task.subject});
    }
  }
  return attended;
}

/// A safe depot to build round, more likely one near home.
Vec2 some_base(Situation& situation) {
  const EntityView* depot = least(situation.known.buildings, [&](const EntityView& building) -> std::optional<i64> {
    if (!situation.type(building.type).depot || building.has(trait::unfinished)) return std::nullopt;
    const i32 walk = situation.geography.walk_to(tile_at(building.position)).value_or(max_map_side);
    return situation.known.danger_near(building.position) + situation.random.between(0, walk + 20);
  });
  return (depot != nullptr ? *depot : situation.known.workers.front()).position;
}

}  // namespace

void Construction::tend(Situation& situation) {
  forget_stale(situation);
  const std::vector<EntityId> attended = attended_buildings(situation);
  for (const EntityView& building : situation.known.buildings) {
    const bool unfinished = building.has(trait::unfinished);
    if (!unfinished && building.health >= situation.type(building.type).health * 3 / 4) continue;
    if (unfinished && has_stalled(situation, building)) {
      situation.dispatcher.command(Cancel{building.id});
      shun(situation, situation.footprint(building));
      continue;
    }
    const i32 crew = unfinished && situation.type(building.type).depot ? situation.temperament.depot_builders : 1;
    if (std::ranges::count(attended, building.id) >= crew || situation.known.danger_near(building.position) > 0)
      continue;
    if (!unfinished && situation.ore <= 0) continue;
    if (const EntityView* worker = nearest_free_worker(situation, building.position)) {
      situation.dispatcher.send(worker->id, Purpose::build, {}, building.id);
    }
  }
}

void Construction::forget_stale(const Situation& situation) {
  const auto& buildings = situation.known.buildings;
  std::erase_if(shunned_, [&](const Shunned& shunned) { return shunned.until <= situation.now(); });
  std::erase_if(watched_, [&](const Watched& watched) {
    return std::ranges::none_of(buildings,
                                [&](const EntityView& b) { return b.id == watched.site && b.has(trait::unfinished); });
  });
  std::erase_if(ordered_, [&](const Ordered& ordered) {
    if (std::ranges::any_of(buildings, [&](const EntityView& b) { return situation.footprint(b) == ordered.site; })) {
      return true;
    }
    const bool refused = situation.now() - ordered.tick > 2 * command_delay;
    if (refused) shun(situation, ordered.site);
    return refused;
  });
}

bool Construction::has_stalled(const Situation& situation, const EntityView& site) {
  const auto watched = std::ranges::find(watched_, site.id, &Watched::site);
  if (watched == watched_.end()) {
    // A second for each tile is ample for any worker to get there.
    const i32 walk = situation.geography.walk_to(tile_at(site.position)).value_or(0);
    watched_.push_back({site.id, site.progress, situation.now() + site_patience + seconds(walk)});
    return false;
  }
  if (site.progress != watched->progress) *watched = {site.id, site.progress, situation.now() + site_patience};
  if (situation.now() < watched->deadline) return false;
  watched->deadline += site_patience;
  return true;
}

void Construction::shun(const Situation& situation, const TileRect& area) {
  shunned_.push_back({area, situation.now() + shun_time});
}

i32 Construction::count(const Situation& situation, TypeId type) const {
  return static_cast<i32>(std::ranges::count(situation.known.buildings, type, &EntityView::type) +
                          std::ranges::count(ordered_, type, &Ordered::type));
}

i32 Construction::underway(const Situation& situation, TypeId type) const {
  const auto finished = std::ranges::count_if(situation.known.buildings, [&](const EntityView& building) {
    return building.type == type && !building.has(trait::unfinished);
  });
  return count(situation, type) - static_cast<i32>(finished);
}

bool Construction::provide(Situation& situation, const std::vector<TypeId>& needs) {
  const auto lacking =
      std::ranges::find_if(needs, [&](TypeId need) { return count(situation, need) == underway(situation, need); });
  if (lacking == needs.end()) return true;
  if (count(situation, *lacking) == 0) raise(situation, *lacking);
  return false;
}

void Construction::raise(Situation& situation, TypeId type, std::optional<Vec2> anchor) {
  if (situation.known.workers.empty() || situation.now() < next_try_[type]) return;
  // Also ends the descent, should needs form a circle.
  next_try_[type] = situation.now() + 1;
  if (!provide(situation, situation.type(type).needs) || !situation.spend(situation.type(type).cost)) return;
  if (const auto site = site_near(situation, type, anchor ? *anchor : some_base(situation), taken())) {
    order(situation, type, *site);
  } else {
    next_try_[type] = situation.now() + seconds(5);
  }
}

// Fills `field` with the unclaimed deposits round it, starting with itself.
const EntityView* Construction::unclaimed_deposit(const Situation& situation, std::vector<Vec2>& field) const {
  const Knowledge& known = situation.known;
  std::vector<const EntityView*> unclaimed;
  for (const EntityView& deposit : known.deposits) {
    const auto claimed_by = [&](const auto& buildings) {
      return depot_serving(situation, buildings, deposit.position) != nullptr;
    };
    const auto covers = [&](const Shunned& s) {
      return s.area.grown(depot_reach.floor()).contains(tile_at(deposit.position));
    };
    if (claimed_by(known.buildings) || claimed_by(known.allied_buildings) || claimed_by(known.enemy_buildings))
      continue;
    if (!situation.geography.reachable(deposit.position) || std::ranges::any_of(shunned_, covers)) continue;
    if (known.danger_near(deposit.position) == 0) unclaimed.push_back(&deposit);
  }
  const std::vector<Vec2> enemy_starts = known.unseen_starts(situation.view);
  const auto* const* chosen = least(unclaimed, [&](const EntityView* deposit) {
    i32 room = max_map_side;
    for (const EntityView& enemy : known.enemy_buildings)
      room = std::min(room, tiles_between(enemy.position, deposit->position));
    for (const Vec2 start : enemy_starts) room = std::min(room, tiles_between(start, deposit->position));
    return cost_if(room > 2 * depot_reach.floor(), *situation.geography.walk_to(tile_at(deposit->position)) - room / 2);
  });
  if (chosen == nullptr) return nullptr;
  field.push_back((*chosen)->position);
  for (const EntityView* deposit : unclaimed) {
    if (deposit != *chosen && within(deposit->position, field.front(), depot_reach * 3 / 2))
      field.push_back(deposit->position);
  }
  return *chosen;
}

void Construction::expand(Situation& situation, TypeId type) {
  if (situation.known.workers.empty() || situation.now() < next_try_[type]) return;
  if (!provide(situation, situation.type(type).needs)) return;
  std::vector<Vec2> field;
  const EntityView* deposit = unclaimed_deposit(situation, field);
  if (deposit == nullptr) {
    next_try_[type] = situation.now() + seconds(5);
    return;
  }
  const auto site = depot_site(situation, type, field, taken());
  if (!site) return shun(situation, situation.footprint(*deposit));
  if (situation.view.can_place(type, *site) == Refusal::none) {
    if (situation.spend(situation.type(type).cost)) order(situation, type, *site);
    return;
  }
  const Vec2 middle = TileRect::square(*site, situation.type(type).footprint).box().centre();
  const EntityView* surveyor = least(situation.known.workers, [&](const EntityView& worker) {
    return cost_if(situation.dispatcher.errand_of(worker.id).purpose == Purpose::survey, 0);
  });
  if (surveyor == nullptr) {
    surveyor = nearest_free_worker(situation, middle);
    if (surveyor != nullptr) situation.dispatcher.send(surveyor->id, Purpose::survey, middle);
  } else if (!is_occupied(situation, *surveyor) &&
             within(situation.dispatcher.errand_of(surveyor->id).goal, middle, 2_tiles)) {
    // It has come as near as it can without seeing the site.
    shun(situation, situation.footprint(*deposit));
  }
}

std::vector<TileRect> Construction::taken() const {
  std::vector<TileRect> areas;
  std::ranges::transform(ordered_, std::back_inserter(areas), &Ordered::site);
  std::ranges::transform(shunned_, std::back_inserter(areas), &Shunned::area);
  return areas;
}

void Construction::order(Situation& situation, TypeId type, Tile top_left) {
  const EntityView* worker = nearest_free_worker(situation, corner_of(top_left));
  if (worker == nullptr) return;
  situation.dispatcher.build(worker->id, type, top_left);
  ordered_.push_back({type, TileRect::square(top_left, situation.type(type).footprint), situation.now()});
}

}  // namespace muster::sim::bot
