#include "sim/simulation.hpp"

#include "sim/data/error.hpp"
#include "sim/state/audit.hpp"
#include "sim/systems/deployment.hpp"
#include "sim/systems/ground.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/reach.hpp"

namespace muster::sim {
namespace {

std::unique_ptr<Context> bare_context(std::shared_ptr<const Setup> setup) {
  validate(*setup);
  auto context = std::make_unique<Context>(std::move(setup));
  World& world = context->world;
  world.passability = std::make_shared<Passability>(world.map());
  world.tree = Quadtree(world.map().width, world.map().height);
  return context;
}

void lend(Context& context, Executor& executor) {
  context.executor = &executor;
  if (context.scratch.size() < executor.workers()) context.scratch.resize(executor.workers());
}

/// Otherwise the first order to a huge army would spend a quarter of its tick on page faults.
void take_working_memory(Context& context) {
  const auto largest_army = static_cast<std::size_t>(std::ranges::max(context.world.seats.units));
  context.bodies.resize(context.world.rows());
  context.selection.resize(largest_army);
  context.recruits.resize(largest_army);
  context.formation.prepare_for(largest_army);
}

void restore_ground(Context& context, const Pathfinder* same_terrain) {
  World& world = context.world;
  const Passability terrain = *world.passability;
  auto current = std::make_shared<Passability>(terrain);
  world.passability = current;
  for (Row row = 0; row < world.rows(); ++row) {
    if (!world.has(row, trait::solid)) continue;
    if (!is_vacant(world, world.footprint_of(row)))
      throw DataError("the saved state is broken: a building on blocked ground");
    current->set_blocked(world.footprint_of(row), true);
  }
  if (same_terrain != nullptr) {
    context.pathfinder.emplace(*same_terrain, *current);
  } else {
    context.pathfinder.emplace(terrain, *current);
  }
  for (Row row = 0; row < world.rows(); ++row) {
    if (world.has(row, trait::unit) && !world.has(row, trait::flies) &&
        domain_of(world, *context.pathfinder, row).region == no_region) {
      throw DataError("the saved state is broken: a unit on blocked ground");
    }
  }
}

bool same_tree(const Quadtree& a, const Quadtree& b) {
  bool same = std::ranges::equal(a.items(), b.items());
  for (i32 level = 0; level <= a.root().level; ++level) {
    TileRect::square({}, 1 << (a.root().level - level)).for_each([&](Tile at) {
      const Quadtree::Node node{level, at};
      same = same && a.targets_in(node) == b.targets_in(node) && a.items_in(node).size() == b.items_in(node).size() &&
             (level > 0 || a.leaf_tags(Quadtree::morton(at)) == b.leaf_tags(Quadtree::morton(at)));
    });
  }
  return same;
}

std::unique_ptr<Context> restored_context(std::shared_ptr<const Setup> setup, State state,
                                          const Pathfinder* same_terrain) {
  std::unique_ptr<Context> context = bare_context(std::move(setup));
  static_cast<State&>(context->world) = std::move(state);
  audit(context->world);
  derive_tables(context->world);
  restore_ground(*context, same_terrain);
  SerialExecutor executor;
  lend(*context, executor);
  rebuild_tree(*context);
  take_working_memory(*context);
  return context;
}

}  // namespace

Simulation::Simulation(std::shared_ptr<const Setup> setup) : context_(bare_context(std::move(setup))) {
  Context& context = *context_;
  World& world = context.world;
  resize_rows(world.globals, 1);
  world.globals.seed[0] = world.setup->seed;
  resize_rows(world.seats, neutral_seat + 1);
  resize_rows(world.fog, static_cast<std::size_t>(world.fog_width()) * world.fog_height());
  for (const Trigger& trigger : world.map().triggers)
    world.triggers.ready_at.push_back(trigger.after.empty() ? 0 : Triggers::never);
  derive_tables(world);
  SerialExecutor executor;
  lend(context, executor);
  deploy(context);
  remove_doomed(context);
  take_stock(context);
  rebuild_tree(context);
  update_fog(context);
  record_history(context);
  take_working_memory(context);
}

Simulation::Simulation(std::shared_ptr<const Setup> setup, State state)
    : context_(restored_context(std::move(setup), std::move(state), nullptr)) {}

Simulation::Simulation(std::unique_ptr<Context> context) : context_(std::move(context)) {}

Simulation::Simulation(Simulation&&) noexcept = default;
Simulation& Simulation::operator=(Simulation&&) noexcept = default;
Simulation::~Simulation() = default;

void Simulation::restore(State state) {
  *context_ = std::move(*restored_context(world().setup, std::move(state), &*context_->pathfinder));
}

Simulation Simulation::twin() const {
  auto context = std::make_unique<Context>(world().setup);
  context->world = world();
  context->pathfinder = context_->pathfinder;
  take_working_memory(*context);
  return Simulation(std::move(context));
}

void Simulation::become(const World& world) {
  match_ground(*context_, world);
  context_->world = world;
  context_->events.clear();
}

void Simulation::step(std::span<const SeatCommand> commands, Executor& executor, PhaseObserver* observer) {
  Context& context = *context_;
  lend(context, executor);
  context.events.clear();
  ++context.world.globals.tick[0];
  const auto phase = [&](std::string_view name, auto&&... systems) {
    (systems(context), ...);
    if (flaw_) flaw_(context.world, name, executor);
    if (observer != nullptr) observer->phase_ended(name);
  };

  phase("commands", [&](Context&) { apply_commands(context, commands); });
  // Until movement, everything stands where the quadtree says. Nothing is removed before "deaths", so whoever is
  // killed in this tick still acts in it.
  phase("targeting", aim_and_fire);
  phase("damage", deal_damage);
  phase("navigation", navigate);
  phase("routes", find_routes);
  phase("steering", steer);
  phase("collision", collide);
  phase("movement", move_units);
  phase("economy", take_stock, gather_ore, build_and_repair, produce);
  phase("triggers", run_triggers);
  phase("deaths", remove_doomed, judge_defeat, record_history);
  phase("quadtree", rebuild_tree);
  phase("fog", update_fog);
}

const World& Simulation::world() const { return context_->world; }

std::span<const Event> Simulation::events() const { return context_->events; }

EntityId Simulation::corrupt_health() {
  World& world = context_->world;
  for (Row row = 0; row < world.rows(); ++row) {
    if (!world.has(row, trait::unit)) continue;
    i32& health = world.entities.health[row];
    health += health > 1 ? -1 : 1;
    return world.entities.id[row];
  }
  return {};
}

std::optional<std::string_view> Simulation::differing_cache(const Simulation& other) const {
  const World& own = world();
  const World& theirs = other.world();
  if (own.pages != theirs.pages) return "pages";
  if (own.teams != theirs.teams) return "teams";
  if (own.stats != theirs.stats) return "stats";
  if (*own.passability != *theirs.passability) return "passability";
  if (context_->pathfinder != other.context_->pathfinder) return "path tables";
  if (!same_tree(own.tree, theirs.tree)) return "quadtree";
  return std::nullopt;
}

std::vector<EntityId> army_members(const Setup& setup, std::size_t army) {
  const Army& wanted = setup.armies[army];
  u32 slot = 0;
  for (const Army& earlier : std::span{setup.armies}.first(army))
    slot += earlier.seat == wanted.seat ? earlier.count : 0;
  std::vector<EntityId> members(wanted.count);
  for (EntityId& member : members) member = EntityId::of(wanted.seat, slot++, 1);
  return members;
}

}  // namespace muster::sim
