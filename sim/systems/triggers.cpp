#include "sim/systems/triggers.hpp"

#include "sim/systems/damage.hpp"
#include "sim/systems/endings.hpp"
#include "sim/systems/lifecycle.hpp"
#include "sim/systems/phases.hpp"
#include "sim/systems/placement.hpp"

namespace muster::sim {
namespace {

/// The row in `NamedObjects` of the map object called `name`, if it was placed.
std::optional<u32> find_named(const World& world, std::string_view name) {
  for (u32 named = 0; named < row_count(world.named_objects); ++named) {
    if (world.map().objects[world.named_objects.object[named]].name == name) return named;
  }
  return std::nullopt;
}

/// The seat of the ground unit that is deepest in the area.
std::optional<Seat> intruder(const Context& context, const Trigger& trigger) {
  const World& world = context.world;
  const Box area = trigger.area.box();
  std::optional<Seat> found;
  std::pair<i64, u64> best_rank;
  world.tree.for_each_in(area, targets_of(static_cast<TeamMask>(~0U), true, false), [&](const Quadtree::Item& item) {
    const Seat seat = world.seat_of(item.row);
    if ((item.tags & tag::unit) == 0 || seat != trigger.by.value_or(seat)) return;
    const std::pair rank{distance_squared(item.position, area.centre()), context.chance(seat)};
    if (!found || rank < best_rank) {
      found = seat;
      best_rank = rank;
    }
  });
  return found;
}

i64 progress_of(const World& world, const Trigger& trigger, Seat seat) {
  if (trigger.when == TriggerKind::mined) return world.seats.mined[seat];
  const TypeId type = *world.rules().find_type(trigger.type);
  i64 owned = 0;
  world.for_each_of(seat, trait::alive, [&](Row row) {
    if (world.entities.type[row] == type && !world.has(row, trait::unfinished)) ++owned;
  });
  return owned;
}

/// A seat that has reached the trigger's amount. Counting is costly, so it is done twice a second.
std::optional<Seat> achiever(const Context& context, const Trigger& trigger) {
  std::optional<Seat> found;
  if (context.world.tick() % (ticks_per_second / 2) != 0) return found;
  context.for_each_seat([&](Seat seat) {
    if (!found && seat == trigger.by.value_or(seat) && progress_of(context.world, trigger, seat) >= trigger.amount)
      found = seat;
  });
  return found;
}

void wake_followers(World& world, u32 fired) {
  const std::vector<Trigger>& triggers = world.map().triggers;
  if (triggers[fired].name.empty()) return;
  for (u32 index = fired + 1; index < row_count(world.triggers); ++index) {
    if (triggers[index].after == triggers[fired].name)
      world.triggers.ready_at[index] = world.tick() + triggers[index].at;
  }
}

/// The seat that sets a trigger off now, which is the neutral one if no player did.
std::optional<Seat> cause_of(const Context& context, const Trigger& trigger) {
  const World& world = context.world;
  switch (trigger.when) {
    case TriggerKind::time: return world.tick() >= trigger.at ? std::optional{neutral_seat} : std::nullopt;
    case TriggerKind::entered: return intruder(context, trigger);
    case TriggerKind::owns:
    case TriggerKind::mined: return achiever(context, trigger);
    case TriggerKind::destroyed: break;
  }
  const auto named = find_named(world, trigger.object);
  if (!named || world.find(world.named_objects.id[*named]) != no_row) return std::nullopt;
  return world.named_objects.destroyed_by[*named];
}

void act_for_seat(Context& context, const TriggerAction& action, i32 action_id, Seat seat) {
  World& world = context.world;
  switch (action.kind) {
    case ActionKind::spawn:
      place_army(context, {seat, *world.rules().find_type(action.type), action.amount, action.area.box()},
                 world.map().bounds().box().centre());
      break;
    case ActionKind::goal:
    case ActionKind::message: context.tell(seat, {.kind = EventKind::message, .value = action_id}); break;
    case ActionKind::grant:
      receive(world, seat, action.amount);
      context.tell(seat, {.kind = EventKind::gift, .value = action.amount});
      break;
    case ActionKind::reveal: {
      const u32 reveal = add_row(world.reveals);
      world.reveals.teams[reveal] = team_bit(world.teams[seat]);
      world.reveals.area[reveal] = action.area;
      world.reveals.until[reveal] = world.tick() + action.duration;
      break;
    }
    default: end_match(context, world.teams[seat]);
  }
}

/// Ore, obstacles and props are always neutral.
bool spawns_neutral(const World& world, const TriggerAction& action) {
  if (action.kind != ActionKind::spawn) return false;
  const Category category = world.rules().types[*world.rules().find_type(action.type)].category;
  return action.seat == neutral_seat || (category != Category::unit && category != Category::building);
}

}  // namespace

void perform_action(Context& context, const TriggerAction& action, i32 action_id, Seat cause) {
  World& world = context.world;
  const Seat chosen = action.seat.value_or(cause);
  if (action.kind == ActionKind::damage) {
    world.tree.for_each_in(action.area.box(), 0,
                           [&](const Quadtree::Item& item) { harm(context, item.row, action.amount, neutral_seat); });
  } else if (action.kind == ActionKind::remove) {
    const auto named = find_named(world, action.object);
    if (const Row row = named ? world.find(world.named_objects.id[*named]) : no_row; row != no_row) doom(context, row);
  } else if (spawns_neutral(world, action)) {
    act_for_seat(context, action, action_id, neutral_seat);
  } else if (action.kind == ActionKind::win && chosen == neutral_seat) {
    end_match(context, no_team);
  } else {
    context.for_each_seat([&](Seat seat) {
      if ((chosen == seat || chosen == neutral_seat) && world.seats.defeated[seat] == 0)
        act_for_seat(context, action, action_id, seat);
    });
  }
}

void run_triggers(Context& context) {
  World& world = context.world;
  for (u32 index = 0; index < row_count(world.triggers); ++index) {
    if (world.tick() < world.triggers.ready_at[index]) continue;
    const Trigger& trigger = world.map().triggers[index];
    const auto cause = cause_of(context, trigger);
    if (!cause) continue;
    const bool repeats = trigger.repeat != 0 && trigger.when != TriggerKind::destroyed;
    world.triggers.ready_at[index] = repeats ? world.tick() + trigger.repeat : Triggers::never;
    i32 action_id = static_cast<i32>(index) * 256;
    for (const TriggerAction& action : trigger.actions) perform_action(context, action, action_id++, *cause);
    wake_followers(world, index);
  }
}

}  // namespace muster::sim
