#include "sim/systems/orders.hpp"

#include "sim/player_view.hpp"
#include "sim/systems/damage.hpp"
#include "sim/systems/reach.hpp"
#include "sim/systems/tasks.hpp"

namespace muster::sim {
namespace {

/// A smaller group finds its way unit by unit, which needs no search where the way is clear.
constexpr std::size_t smallest_party = 4;

bool makes_units(const World& world, Row row) {
  return world.has(row, trait::building) && !world.type_of(row).makes.empty();
}

/// Where a unit will be when it comes to a new order.
Vec2 starting_point(const World& world, Row row, bool queued) {
  Vec2 point = world.entities.position[row];
  if (!queued) return point;
  world.for_each_task(row, [&](const Task& task) {
    if (task.kind != OrderKind::hold && task.kind != OrderKind::stop) point = task.goal;
  });
  return point;
}

/// Sends a unit that has just set off to share a search, rather than look for its own way.
void join_party(World& world, Row row) {
  Entities& entities = world.entities;
  if (world.has(row, trait::flies) || (entities.gait[row] & gait::walking) == 0) return;
  clear(entities.gait[row], gait::rethink);
  entities.gait[row] |= gait::wants_route;
}

/// A patrol is a ring of tasks that ends where the unit began.
bool assign_patrol(World& world, const Recruit& recruit, const Task& task, bool queued) {
  OrderKind last = OrderKind::stop;
  world.for_each_task(recruit.row, [&](const Task& held) { last = held.kind; });
  if (queued && last == OrderKind::patrol)
    return queue_task(world, recruit.row, task, std::max(0, task_count(world, recruit.row) - 2));
  return assign_task(world, recruit.row, task, queued) &&
         queue_task(world, recruit.row, {.kind = OrderKind::patrol, .goal = recruit.position, .pace = task.pace});
}

/// In ticks, as the crow flies.
i64 longest_journey(const World& world, std::span<const Recruit> recruits) {
  i64 longest = 1;
  for (const Recruit& recruit : recruits) {
    longest = std::max<i64>(
        longest, bearing(recruit.slot - recruit.position).distance.raw / world.stats_of(recruit.row).speed.raw);
  }
  return longest;
}

MUSTER_HOT_LOOP Refusal send_to_place(Context& context, std::span<const Row> rows, const Order& order) {
  World& world = context.world;
  const Box map = world.map().bounds().box();
  if (!map.contains(order.to) || !map.contains(order.line_end.value_or(order.to))) return Refusal::invalid;
  const Vec2 to = clamped_to_map(world, order.to);
  bool obeyed = false;
  std::vector<Recruit>& recruits = context.recruits;
  recruits.clear();
  for (const Row row : rows) {
    if (world.has(row, trait::unit)) {
      recruits.push_back({row, starting_point(world, row, order.queued), domain_of(world, *context.pathfinder, row),
                          echelon_of(world.type_of(row))});
    } else if (makes_units(world, row) && order.kind != OrderKind::patrol) {
      world.entities.rally[row] = order.kind;
      world.entities.goal[row] = to;
      obeyed = true;
    }
  }
  if (recruits.empty()) return obeyed ? Refusal::none : Refusal::invalid;

  const auto line_end = order.line_end ? std::optional{clamped_to_map(world, *order.line_end)} : std::nullopt;
  context.formation.arrange(*world.passability, *context.pathfinder, recruits, to, line_end);
  bool all_taken = true;
  const i64 journey = order.together ? longest_journey(world, recruits) : 0;
  for (const Recruit& recruit : recruits) {
    Task task{.kind = order.kind, .goal = recruit.slot};
    if (order.together) {
      const i64 pace = bearing(recruit.slot - recruit.position).distance.raw / journey;
      task.pace = static_cast<u16>(std::clamp<i64>(pace, world.stats_of(recruit.row).speed.raw / 8 + 1, full_pace));
    }
    all_taken &= order.kind == OrderKind::patrol ? assign_patrol(world, recruit, task, order.queued)
                                                 : assign_task(world, recruit.row, task, order.queued);
    if (recruits.size() >= smallest_party && !order.queued) join_party(world, recruit.row);
  }
  return all_taken ? Refusal::none : Refusal::queue_full;
}

bool can_obey(const PlayerView& view, const World& world, Row row, OrderKind kind, const EntityView& target) {
  const EntityType& own = world.type_of(row);
  const EntityType& theirs = world.rules().types[target.type];
  if (world.entities.id[row] == target.id || world.has(row, trait::unfinished)) return false;
  switch (kind) {
    case OrderKind::attack:
      return own.weapon && can_hit(*own.weapon, target.traits) && !view.is_friend(target.seat()) &&
             !makes_units(world, row) && own.researches.empty();
    case OrderKind::guard: return world.has(row, trait::unit) && view.is_friend(target.seat());
    case OrderKind::repair: return own.worker && view.is_friend(target.seat());
    default:
      return own.worker && (theirs.category == Category::deposit ||
                            (theirs.depot && target.seat() == view.seat() && !target.has(trait::unfinished)));
  }
}

Refusal send_to_entity(Context& context, Seat seat, std::span<const Row> rows, const Order& order) {
  World& world = context.world;
  const PlayerView view(world, seat);
  const auto target = view.find_lately_seen(order.target);
  if (!target) return Refusal::unseen_target;
  const bool is_ore =
      order.kind == OrderKind::gather && world.rules().types[target->type].category == Category::deposit;
  Refusal outcome = Refusal::invalid;
  bool all_taken = true;
  for (const Row row : rows) {
    if (is_ore && makes_units(world, row)) {
      world.entities.rally[row] = OrderKind::gather;
      world.entities.goal[row] = target->position;
      world.entities.deposit[row] = target->id;
    } else if (can_obey(view, world, row, order.kind, *target)) {
      all_taken &= assign_task(world, row, {.kind = order.kind, .subject = target->id.raw, .goal = target->position},
                               order.queued);
      if (rows.size() >= smallest_party && !order.queued && world.has(row, trait::unit)) join_party(world, row);
    } else {
      continue;
    }
    outcome = Refusal::none;
  }
  return all_taken ? outcome : Refusal::queue_full;
}

}  // namespace

bool assign_task(World& world, Row row, const Task& task, bool queued) {
  if (queued) return queue_task(world, row, task);
  replace_tasks(world, row, task);
  return true;
}

Refusal give_order(Context& context, Seat seat, std::span<const Row> rows, const Order& order) {
  World& world = context.world;
  switch (order.kind) {
    case OrderKind::move:
    case OrderKind::attack_move:
    case OrderKind::patrol: return send_to_place(context, rows, order);
    case OrderKind::attack:
    case OrderKind::guard:
    case OrderKind::gather:
    case OrderKind::repair: return send_to_entity(context, seat, rows, order);
    case OrderKind::stop:
    case OrderKind::hold:
      for (const Row row : rows) {
        if (world.has(row, trait::unit)) {
          assign_task(world, row, {.kind = order.kind}, order.queued);
        } else if (world.entities.order[row] == OrderKind::attack && !order.queued) {
          replace_tasks(world, row, {});
        }
      }
      return Refusal::none;
    default: return Refusal::invalid;
  }
}

}  // namespace muster::sim
