#include "sim/bot/workshops.hpp"

#include <limits>

namespace muster::sim::bot {

Workshops::Workshops(Situation& situation) : situation_(situation), bought_(situation.view.rules().types.size()) {
  for (const EntityView& building : situation.known.buildings) {
    const EntityType& type = situation.type(building.type);
    if (building.has(trait::unfinished) || (type.makes.empty() && type.researches.empty())) continue;
    const auto jobs = building.order == OrderKind::stop ? 0 : situation.view.tasks(building.id).size();
    shops_.push_back({building.id, &type, static_cast<i32>(jobs)});
  }
}

bool Workshops::has_maker_of(TypeId unit) const {
  return std::ranges::any_of(shops_, [&](const Workshop& shop) { return shop.makes(unit); });
}

bool Workshops::has_room_for(TypeId unit) const {
  return bought_[unit] < std::numeric_limits<u8>::max() &&
         std::ranges::any_of(shops_, [&](const Workshop& shop) { return shop.has_room_for(unit); });
}

i32 Workshops::jobs_where_made(TypeId unit) const {
  i32 jobs = 0;
  for (const Workshop& shop : shops_) jobs += shop.makes(unit) ? shop.jobs : 0;
  return jobs;
}

bool Workshops::produce(TypeId unit) {
  if (!has_room_for(unit) || !situation_.spend(situation_.type(unit).cost)) return false;
  ++least(shops_, [&](const Workshop& shop) { return cost_if(shop.makes(unit), shop.jobs); })->jobs;
  ++bought_[unit];
  return true;
}

void Workshops::research(UpgradeId upgrade) {
  const auto shop = std::ranges::find_if(shops_, [&](const Workshop& candidate) {
    return candidate.jobs == 0 && std::ranges::count(candidate.type->researches, upgrade) != 0;
  });
  if (shop == shops_.end() || !situation_.spend(situation_.view.rules().upgrades[upgrade].cost)) return;
  ++shop->jobs;
  situation_.dispatcher.command({&shop->id, 1}, Research{.upgrade = upgrade});
}

// One selection serves every type, since the simulation passes over the buildings that cannot make it.
void Workshops::place_orders() {
  std::vector<EntityId> all(shops_.size());
  std::ranges::transform(shops_, all.begin(), &Workshop::id);
  for (std::size_t type = 0; type < bought_.size(); ++type) {
    if (bought_[type] == 0) continue;
    situation_.dispatcher.command(all, Produce{.type = static_cast<TypeId>(type), .count = bought_[type]});
  }
}

}  // namespace muster::sim::bot
