#include "sim/bot/dispatcher.hpp"

namespace muster::sim::bot {
namespace {

OrderKind order_for(const Errand& errand) {
  switch (errand.purpose) {
    case Purpose::mine: return OrderKind::gather;
    case Purpose::build: return OrderKind::repair;
    case Purpose::breach: return errand.target ? OrderKind::attack : OrderKind::attack_move;
    case Purpose::survey:
    case Purpose::scout:
    case Purpose::retreat: return OrderKind::move;
    default: return OrderKind::attack_move;
  }
}

}  // namespace

std::vector<Command> Dispatcher::finish() {
  for (const auto& [errand, units] : batches_) {
    command(units, Order{.kind = order_for(errand),
                         .together = errand.purpose == Purpose::assault,
                         .to = errand.goal,
                         .target = errand.target});
  }
  batches_.clear();
  return writer_.take();
}

void Dispatcher::send(EntityId unit, Purpose purpose, Vec2 goal, EntityId target) {
  const Errand errand{purpose, goal, target, now_};
  note(unit, errand);
  auto batch = std::ranges::find(batches_, errand, &Batch::errand);
  if (batch == batches_.end()) batch = batches_.insert(batch, {errand});
  batch->units.push_back(unit);
}

void Dispatcher::march(std::span<const EntityView* const> units, std::span<const Vec2> waypoints, Vec2 goal) {
  std::vector<EntityId> ids(units.size());
  std::ranges::transform(units, ids.begin(), &EntityView::id);
  for (const EntityId unit : ids) note(unit, {.purpose = Purpose::assault, .goal = goal, .given = now_});
  for (std::size_t leg = 0; leg <= waypoints.size(); ++leg) {
    command(ids, Order{.kind = OrderKind::attack_move,
                       .queued = leg > 0,
                       .together = true,
                       .to = leg < waypoints.size() ? waypoints[leg] : goal});
  }
}

void Dispatcher::build(EntityId worker, TypeId type, Tile top_left) {
  note(worker, {.purpose = Purpose::build, .goal = corner_of(top_left), .given = now_});
  command({&worker, 1}, Build{.type = type, .top_left = top_left});
}

void Dispatcher::note(EntityId unit, const Errand& errand) {
  if (errands_.size() <= unit.slot()) errands_.resize(unit.slot() + 1);
  errands_[unit.slot()] = {unit, errand};
}

}  // namespace muster::sim::bot
