#include "sim/systems/construction.hpp"

#include "sim/systems/gathering.hpp"
#include "sim/systems/ground.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// Repairs come in pulses, each paid for in whole ore.
constexpr u32 repair_period = 32;
constexpr Tick site_review_period = 8;

/// What an unharmed site has, from a tenth at the start.
i32 health_at(const EntityType& type, i32 progress) {
  const i32 footing = divide_rounding_up(type.health, 10);
  return footing + static_cast<i32>(i64{type.health - footing} * progress / (i64{type.build_time} * 100));
}

bool is_contested(const World& world, Row site) {
  const TargetMask enemies = targets_of(static_cast<TeamMask>(~team_bit(world.team_of(site))), true, false);
  bool contested = false;
  world.tree.for_each_in(world.footprint_of(site).box(), enemies,
                         [&](const Quadtree::Item& /*item*/) { contested = true; });
  return contested;
}

void break_ground(Context& context, Row site) {
  World& world = context.world;
  const bool vacant = is_vacant(world, world.footprint_of(site));
  if (vacant && is_contested(world, site)) return;
  if (vacant && claim_ground(context, site)) {
    world.entities.traits[site] &= static_cast<Traits>(~trait::planned);
    return;
  }
  context.refuse(world.seat_of(site), Refusal::blocked_ground, world.entities.position[site]);
  abandon_site(context, site);
}

void raise(Context& context, Row site) {
  Entities& entities = context.world.entities;
  const EntityType& type = context.world.type_of(site);
  i32& progress = entities.progress[site];
  entities.health[site] += health_at(type, progress + 100) - health_at(type, progress);
  progress += 100;
  if (progress < context.world.work_needed(site)) return;
  progress = 0;
  entities.traits[site] &= static_cast<Traits>(~trait::unfinished);
  context.emit(EventKind::built, site);
}

/// As fast as it was built.
void mend(World& world, Seat payer, Row patient) {
  const EntityType& type = world.type_of(patient);
  const i32 healed = std::min(type.health - world.entities.health[patient],
                              divide_rounding_up(type.health * i32{repair_period}, type.build_time));
  const i64 whole = i64{type.health} * 100;
  const i64 cost = (i64{type.cost} * world.rules().repair_cost_percent * healed + whole - 1) / whole;
  if (world.seats.ore[payer] < cost) return;
  spend(world, payer, cost);
  world.entities.health[patient] += healed;
}

void tend(Context& context, Row worker) {
  World& world = context.world;
  Entities& entities = world.entities;
  const Row patient = world.find({entities.subject[worker]});
  if (patient == no_row || is_doomed(world, patient)) return finish_task(world, worker);
  if (!world.has(patient, trait::unfinished) && entities.health[patient] >= world.type_of(patient).health) {
    const bool new_outpost = world.type_of(patient).depot && entities.queue[worker] == no_link;
    return new_outpost ? gather_near(context, worker, entities.position[patient]) : finish_task(world, worker);
  }

  const Approach state = approach(context, worker, patient);
  if (state == Approach::unreachable) {
    context.refuse(world.seat_of(worker), Refusal::unreachable, entities.position[patient]);
    finish_task(world, worker);
  }
  if (state != Approach::arrived) return;
  entities.facing[worker] = entities.aim[worker] = angle_of(entities.position[patient] - entities.position[worker]);
  if (world.has(patient, trait::planned)) {
    break_ground(context, patient);
  } else if (world.has(patient, trait::unfinished)) {
    raise(context, patient);
  } else if (context.is_due(worker, repair_period)) {
    mend(world, world.seat_of(worker), patient);
  }
}

/// A site that no worker is bound for any more gives its ore back.
void review_sites(Context& context) {
  const World& world = context.world;
  std::vector<Row>& wanted = context.selection;
  wanted.clear();
  for (const Row worker : context.workers) {
    world.for_each_task(worker, [&](const Task& task) {
      if (task.kind == OrderKind::repair) wanted.push_back(world.find({task.subject}));
    });
  }
  std::ranges::sort(wanted);
  for (const Row site : context.sites) {
    if (world.has(site, trait::planned) && !std::ranges::binary_search(wanted, site)) abandon_site(context, site);
  }
}

}  // namespace

Row plan_site(Context& context, Seat seat, TypeId type, Tile top_left) {
  World& world = context.world;
  const EntityType& building = world.rules().types[type];
  const Row site = spawn(context, seat, type, TileRect::square(top_left, building.footprint).box().centre());
  if (site == no_row) return no_row;
  spend(world, seat, building.cost);
  world.entities.traits[site] |= trait::unfinished | trait::planned;
  world.entities.health[site] = health_at(building, 0);
  return site;
}

void abandon_site(Context& context, Row site) {
  World& world = context.world;
  if (is_doomed(world, site)) return;
  spend(world, world.seat_of(site), -world.type_of(site).cost);
  doom(context, site);
}

void build_and_repair(Context& context) {
  for (const Row worker : context.workers) {
    if (context.world.entities.order[worker] == OrderKind::repair) tend(context, worker);
  }
  if (!context.sites.empty() && context.world.tick() % site_review_period == 0) review_sites(context);
}

}  // namespace muster::sim
