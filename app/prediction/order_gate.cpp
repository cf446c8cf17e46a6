#include "app/prediction/order_gate.hpp"

#include <algorithm>

namespace muster::app {
namespace {

/// How far a correction may move a new unit before it counts as another. No two stand as close.
constexpr sim::Fixed newborn_slack = sim::Fixed::ratio(1, 4);

}  // namespace

sim::EntityId renamed(sim::EntityId id, std::span<const Renaming> renamings) {
  const auto found = std::ranges::find(renamings, id, &Renaming::from);
  return found == renamings.end() ? id : found->to;
}

std::vector<Renaming> OrderGate::observe(const sim::World& confirmed, const sim::World& shown) {
  std::vector<Renaming> renamings;
  for (const Newborn& newborn : newborns_) {
    if (const sim::EntityId id = successor(newborn, shown); id != newborn.id) renamings.push_back({newborn.id, id});
  }
  for (Waiting& waiting : waiting_) {
    for (sim::EntityId& id : waiting.named) id = renamed(id, renamings);
  }

  confirmed_ = &confirmed;
  shown_ = &shown;
  confirmed_tick_ = confirmed.tick();
  shown_tick_ = shown.tick();
  newborns_.clear();
  if (!seat_ || shown_ == confirmed_) return renamings;
  const sim::Entities& entities = shown.entities;
  shown.for_each_of(*seat_, sim::trait::alive, [&](sim::Row row) {
    if (entities.born[row] > confirmed_tick_)
      newborns_.push_back({entities.id[row], entities.type[row], entities.position[row]});
  });
  return renamings;
}

std::vector<sim::Command> OrderGate::pass(std::vector<sim::Command> commands) {
  if (!seat_ || (shown_ == confirmed_ && waiting_.empty())) return commands;
  for (sim::Command& command : commands) {
    std::vector<sim::EntityId> named = named_by(command);
    waiting_.push_back({std::move(command), std::move(named)});
  }
  commands.clear();
  const auto unconfirmed = [this](sim::EntityId id) { return is_unconfirmed(id); };
  for (; !waiting_.empty() && std::ranges::none_of(waiting_.front().named, unconfirmed); waiting_.pop_front()) {
    if (auto command = readdressed(std::move(waiting_.front()))) commands.push_back(std::move(*command));
  }
  return commands;
}

// The nearest of its type that is as new, and could have got there from where it was.
sim::EntityId OrderGate::successor(const Newborn& newborn, const sim::World& shown) const {
  const sim::Entities& entities = shown.entities;
  const auto ticks = static_cast<sim::i32>(std::min(shown.tick() - shown_tick_, sim::Tick{sim::ticks_per_second}));
  const sim::Fixed reach = shown.stats_of(*seat_, newborn.type).speed * ticks + newborn_slack;
  sim::EntityId found;
  sim::i64 nearest = reach.squared();
  shown.tree.for_each_in(sim::Box::around(newborn.position, reach), 0, [&](const sim::Quadtree::Item& item) {
    const sim::EntityId id = entities.id[item.row];
    if (id.seat() != seat_ || entities.type[item.row] != newborn.type || entities.born[item.row] <= confirmed_tick_)
      return;
    const sim::i64 distance = distance_squared(item.position, newborn.position);
    if (distance > nearest || (distance == nearest && found == newborn.id)) return;
    nearest = distance;
    found = id;
  });
  return found;
}

std::vector<sim::EntityId> OrderGate::named_by(const sim::Command& command) const {
  if (const auto* order = std::get_if<sim::Order>(&command); order != nullptr && order->target) return {order->target};
  if (const auto* cancel = std::get_if<sim::Cancel>(&command)) return {cancel->building};
  std::vector<sim::EntityId> named;
  if (const auto* select = std::get_if<sim::Select>(&command)) {
    for (const sim::u32 slot : select->slots) {
      if (const sim::Row row = shown_->slot_row(*seat_, slot); row != sim::no_row)
        named.push_back(shown_->entities.id[row]);
    }
  }
  return named;
}

bool OrderGate::is_unconfirmed(sim::EntityId id) const {
  const sim::Row row = shown_->find(id);
  return row != sim::no_row && shown_->entities.born[row] > confirmed_tick_;
}

std::optional<sim::Command> OrderGate::readdressed(Waiting waiting) const {
  if (auto* select = std::get_if<sim::Select>(&waiting.command)) {
    // With the shown tick, it would also take whoever is born into the slot of one that dies meanwhile.
    select->made_at = confirmed_tick_;
    select->slots.clear();
    for (const sim::EntityId id : waiting.named) {
      if (confirmed_->find(id) != sim::no_row) select->slots.push_back(id.slot());
    }
    std::ranges::sort(select->slots);
    select->slots.erase(std::ranges::unique(select->slots).begin(), select->slots.end());
  } else if (!waiting.named.empty()) {
    const sim::EntityId id = waiting.named.front();
    if (!id) return std::nullopt;
    if (auto* order = std::get_if<sim::Order>(&waiting.command)) order->target = id;
    if (auto* cancel = std::get_if<sim::Cancel>(&waiting.command)) cancel->building = id;
  }
  return std::move(waiting.command);
}

}  // namespace muster::app
