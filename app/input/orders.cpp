#include "app/input/orders.hpp"

#include <map>

#include "app/input/command_card.hpp"

namespace muster::app {
namespace {

bool is_fair_game(const sim::PlayerView& view, const sim::EntityView& target) {
  return target.has(sim::trait::harmable) && (target.seat() == sim::neutral_seat || view.is_enemy(target.seat()));
}

bool is_ally(const sim::PlayerView& view, const sim::EntityView& target) {
  return target.seat() != sim::neutral_seat && view.is_friend(target.seat());
}

bool is_deposit(const sim::PlayerView& view, const sim::EntityView& target) {
  return view.rules().types[target.type].category == sim::Category::deposit;
}

bool is_own_depot(const sim::PlayerView& view, const sim::EntityView& target) {
  return is_own(view, target) && view.rules().types[target.type].depot;
}

}  // namespace

std::optional<sim::OrderKind> order_as_aimed(const sim::PlayerView& view, sim::OrderKind kind,
                                             const std::optional<sim::EntityView>& target) {
  using enum sim::OrderKind;
  const auto only_if = [&](bool fits) { return fits ? std::optional{kind} : std::nullopt; };
  switch (kind) {
    case attack: return only_if(target && is_fair_game(view, *target));
    case attack_move: return target && is_fair_game(view, *target) && view.is_enemy(target->seat()) ? attack : kind;
    case guard:
    case repair: return only_if(target && is_ally(view, *target));
    case gather: return only_if(target && (is_deposit(view, *target) || is_own_depot(view, *target)));
    default: return kind;
  }
}

std::optional<sim::OrderKind> order_by_context(const sim::PlayerView& view, const sim::EntityView& member,
                                               const std::optional<sim::EntityView>& target) {
  using enum sim::OrderKind;
  if (target && member.has(sim::trait::armed) && is_fair_game(view, *target)) return attack;
  if (!member.has(sim::trait::unit)) {
    if (view.rules().types[member.type].makes.empty()) return std::nullopt;
    return target && is_deposit(view, *target) ? gather : move;
  }
  if (!target || !member.has(sim::trait::worker)) return move;
  if (is_deposit(view, *target)) return gather;
  if (!is_ally(view, *target) || target->id == member.id) return move;
  if (target->has(sim::trait::unfinished)) return repair;
  if (member.ore > 0 && is_own_depot(view, *target)) return gather;
  return target->health < view.rules().types[target->type].health ? repair : move;
}

std::optional<sim::OrderKind> write_orders(sim::CommandWriter& writer, const sim::PlayerView& view,
                                           const Selection& selection, std::optional<sim::OrderKind> kind,
                                           const Aim& aim, Modifiers modifiers) {
  std::map<sim::OrderKind, std::vector<sim::EntityId>> parties;
  for (const sim::EntityView& member : selection.members()) {
    // A chosen order is for the units alone, so that it does not move the rally points of buildings among them.
    if (kind && selection.has(sim::trait::unit) && !member.has(sim::trait::unit)) continue;
    const auto own_kind = kind ? order_as_aimed(view, *kind, aim.target) : order_by_context(view, member, aim.target);
    if (own_kind) parties[*own_kind].push_back(member.id);
  }

  // Just inside the far edges, which belong to no tile.
  const Rect map{{}, Point{view.map().width, view.map().height} - 0.01F};
  for (const auto& [party_kind, party] : parties) {
    using enum sim::OrderKind;
    sim::Order order{.kind = party_kind, .queued = modifiers.shift};
    if (party_kind == move || party_kind == attack_move || party_kind == patrol) {
      order.together = modifiers.control;
      order.to = render::to_vec2(map.clamp(aim.place));
      if (aim.line_end) order.line_end = render::to_vec2(map.clamp(*aim.line_end));
    } else if (aim.target) {
      order.target = aim.target->id;
    }
    writer.add(party, view.tick(), order);
  }
  return parties.empty() ? std::nullopt : std::optional{parties.rbegin()->first};
}

void write_rallies_to_ore(sim::CommandWriter& writer, const sim::PlayerView& view, const Selection& selection,
                          sim::TypeId type) {
  constexpr float nearby_tiles = 16;
  if (!view.rules().types[type].worker) return;
  for (const sim::EntityView& maker : selection.members()) {
    if (!std::ranges::contains(view.rules().types[maker.type].makes, type) || view.rally(maker.id)) continue;
    std::vector<sim::EntityView> deposits;
    view.for_each_in(render::to_box(Rect::around(render::to_point(maker.position), Point{nearby_tiles})),
                     [&](const sim::EntityView& seen) {
                       if (is_deposit(view, seen)) deposits.push_back(seen);
                     });
    if (deposits.empty()) continue;
    const auto distance = [&](const sim::EntityView& deposit) {
      return sim::distance_squared(deposit.position, maker.position);
    };
    writer.add({&maker.id, 1}, view.tick(),
               sim::Order{.kind = sim::OrderKind::gather, .target = std::ranges::min(deposits, {}, distance).id});
  }
}

void write_cancel_last(sim::CommandWriter& writer, const sim::PlayerView& view, const Selection& selection) {
  if (selection.has(sim::trait::unfinished)) {
    for (const sim::EntityView& member : selection.members()) {
      if (member.has(sim::trait::unfinished)) writer.add(sim::Cancel{member.id});
    }
    return;
  }
  const std::vector<QueuedJob> jobs = queued_jobs(view, selection);
  if (!jobs.empty()) writer.add(std::ranges::max(jobs, {}, [](const QueuedJob& job) { return job.place.job; }).place);
}

}  // namespace muster::app
