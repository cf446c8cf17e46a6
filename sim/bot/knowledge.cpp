#include "sim/bot/knowledge.hpp"

#include "sim/bot/temperament.hpp"

namespace muster::sim::bot {
namespace {

constexpr Tick position_memory = seconds(20);
constexpr Tick contact_memory = minutes(2);
/// `Knowledge::met` shrinks by about two thirds in this time.
constexpr Tick arms_memory = minutes(2);

bool in_sight_of(const PlayerView& view, Vec2 point) {
  return view.map().bounds().contains(tile_at(point)) && view.visibility(tile_at(point)) == Visibility::visible;
}

}  // namespace

Knowledge::Knowledge(const PlayerView& view, const Arsenal& arsenal, const Geography& geography)
    : sectors(geography.sector_count()), met(view.rules()), arsenal_(&arsenal), geography_(&geography) {
  for (const Tile start : view.map().starts) sectors[geography.sector_at(corner_of(start))].desirable = true;
  if (view.setup().mode == Mode::battle) return;
  for (const MapObject& object : view.map().objects) {
    const auto id = view.rules().find_type(object.type);
    if (!id || view.rules().types[*id].category != Category::deposit) continue;
    const EntityType& type = view.rules().types[*id];
    const Vec2 position = TileRect::square(object.at, type.footprint).box().centre();
    charted_deposits_.push_back({.type = *id, .position = position, .ore = object.ore.value_or(type.ore)});
    sectors[geography.sector_at(position)].desirable = true;
  }
}

void Knowledge::look(const PlayerView& view) {
  for (auto* list :
       {&workers, &fighters, &buildings, &supporters, &allied_buildings, &enemy_buildings, &deposits, &obstacles}) {
    list->clear();
  }
  std::vector<Contact> in_sight;
  view.for_each([&](const EntityView& seen) { sort_out(view, seen, in_sight); });
  std::ranges::copy_if(charted_deposits_, std::back_inserter(deposits), [&](const EntityView& deposit) {
    return view.visibility(tile_at(deposit.position)) == Visibility::unexplored;
  });
  army_worth = 0;
  for (const EntityView& fighter : fighters) army_worth += arsenal_->worth(fighter.type);
  remember_contacts(view, in_sight);
  survey_sectors(view);
  note_enemy_arms(view);
  last_look_ = view.tick();
}

void Knowledge::sort_out(const PlayerView& view, const EntityView& seen, std::vector<Contact>& in_sight) {
  const Category category = view.rules().types[seen.type].category;
  const bool own = seen.seat() == view.seat();
  if (category == Category::deposit) {
    deposits.push_back(seen);
  } else if (seen.seat() == neutral_seat) {
    if (seen.has(trait::solid)) obstacles.push_back(seen);
  } else if (view.is_enemy(seen.seat())) {
    if (view.is_defeated(seen.seat())) return;
    if (category == Category::building) enemy_buildings.push_back(seen);
    if (category == Category::unit) in_sight.push_back({seen, view.tick()});
  } else if (category == Category::building) {
    (own ? buildings : allied_buildings).push_back(seen);
    if (is_armed(seen)) supporters.push_back(seen);
  } else if (seen.has(trait::worker)) {
    if (own) workers.push_back(seen);
  } else if (seen.has(trait::armed)) {
    (own ? fighters : supporters).push_back(seen);
  }
}

void Knowledge::remember_contacts(const PlayerView& view, std::vector<Contact>& in_sight) {
  const Tick now = view.tick();
  for (const Contact& contact : in_sight) {
    auto& slots = slot_seen_[contact.seat()];
    if (slots.size() <= contact.id.slot()) slots.resize(contact.id.slot() + 1);
    slots[contact.id.slot()] = now;
  }
  for (Contact contact : contacts) {
    if (slot_seen_[contact.seat()][contact.id.slot()] == now) continue;
    if (now - contact.seen > contact_memory || view.is_defeated(contact.seat())) continue;
    // One that vanishes where it could not have walked out of sight has died.
    const i32 ticks_since_look = static_cast<i32>(std::min(now - last_look_, position_memory));
    if (contact.seen == last_look_ && in_sight_of(view, contact.position + contact.moved * ticks_since_look)) continue;
    if (contact.seen != last_look_ && in_sight_of(view, contact.position)) contact.located = false;
    if (now - contact.seen > position_memory) contact.located = false;
    in_sight.push_back(contact);
  }
  contacts = std::move(in_sight);
}

void Knowledge::survey_sectors(const PlayerView& view) {
  for (std::size_t index = 0; index < sectors.size(); ++index) {
    Sector& sector = sectors[index];
    sector.danger = 0;
    sector.homeland = false;
    const auto spot = geography_->spot(index);
    if (spot && view.visibility(*spot) == Visibility::visible) sector.seen = view.tick();
  }
  for (const auto* list : {&buildings, &allied_buildings}) {
    for (const EntityView& building : *list) {
      if (building.has(trait::planned)) continue;
      geography_->for_sectors_near(building.position, 2, [&](std::size_t index) { sectors[index].homeland = true; });
    }
  }
}

void Knowledge::note_enemy_arms(const PlayerView& view) {
  Force known(view.rules());
  const auto note = [&](const EntityView& enemy, bool located) {
    if (!is_armed(enemy)) return;
    known.amounts[enemy.type] += Force::whole;
    if (located) sectors[geography_->sector_at(enemy.position)].danger += arsenal_->worth(enemy.type);
  };
  for (const Contact& contact : contacts) note(contact, contact.located);
  for (const EntityView& building : enemy_buildings) note(building, true);
  const i64 kept = arms_memory - std::min(view.tick() - last_look_, arms_memory);
  for (std::size_t type = 0; type < met.amounts.size(); ++type) {
    met.amounts[type] = std::max(known.amounts[type], met.amounts[type] * kept / arms_memory);
  }
}

i64 Knowledge::danger_near(Vec2 point) const {
  i64 danger = 0;
  geography_->for_sectors_near(point, 2, [&](std::size_t index) { danger += sectors[index].danger; });
  return danger;
}

std::vector<Vec2> Knowledge::unseen_starts(const PlayerView& view) const {
  std::vector<Vec2> starts;
  const auto& seats = view.setup().seats;
  for (Seat seat = 0; view.setup().mode != Mode::scenario && seat < std::ssize(seats); ++seat) {
    if (!view.is_enemy(seat) || view.is_defeated(seat)) continue;
    const Tile start = view.map().starts[seats[seat].start];
    if (view.visibility(start) == Visibility::unexplored) starts.push_back(corner_of(start));
  }
  return starts;
}

}  // namespace muster::sim::bot
