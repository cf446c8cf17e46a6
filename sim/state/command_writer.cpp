#include "sim/state/command_writer.hpp"

#include <algorithm>
#include <utility>

namespace muster::sim {

std::vector<Command> CommandWriter::take() { return std::exchange(commands_, {}); }

Register CommandWriter::select(std::span<const EntityId> entities, Tick seen_at) {
  auto* held = std::ranges::find_if(held_, [&](const Held& h) { return std::ranges::equal(h.entities, entities); });
  const bool known = held != held_.end();
  if (!known) held = std::ranges::min_element(held_, {}, &Held::last_use);
  held->last_use = ++uses_;
  const auto selection = static_cast<Register>(first_register_ + (held - held_.begin()));
  if (known) return selection;

  held->entities.assign(entities.begin(), entities.end());
  std::vector<u32> slots(entities.size());
  std::ranges::transform(entities, slots.begin(), &EntityId::slot);
  if (!std::ranges::is_sorted(slots)) std::ranges::sort(slots);
  slots.erase(std::ranges::unique(slots).begin(), slots.end());
  add(Select{selection, seen_at, std::move(slots)});
  return selection;
}

}  // namespace muster::sim
