#include "sim/bot/scouting.hpp"

namespace muster::sim::bot {
namespace {

constexpr std::size_t most_hunters = 48;
/// Choosing a place reads every sector, so only so many are chosen at one look.
constexpr i32 choices_per_look = 4;

bool enemy_is_beaten(const Situation& situation) {
  return situation.now() > situation.temperament.first_attack + minutes(3) &&
         situation.arsenal.worth(situation.known.met) * 4 < situation.known.army_worth;
}

bool is_on_its_way(const Situation& situation, const EntityView& scout) {
  const Errand errand = situation.dispatcher.errand_of(scout.id);
  if (errand.purpose != Purpose::scout) return false;
  if (situation.dispatcher.in_transit(scout.id)) return true;
  const auto seen = situation.known.sectors[situation.geography.sector_at(errand.goal)].seen;
  return scout.order == OrderKind::move && seen.value_or(0) <= errand.given;
}

}  // namespace

void Scouting::think(Situation& situation, std::vector<const EntityView*>& available, bool enemy_is_lost) {
  if (!enemy_is_lost) lost_since_.reset();
  if (enemy_is_lost && !lost_since_) lost_since_ = situation.now();

  std::vector<const EntityView*> scouts;
  const auto enlist = [&](std::size_t wanted, auto&& suits) {
    std::erase_if(available, [&](const EntityView* unit) {
      if (scouts.size() >= wanted || !suits(*unit)) return false;
      scouts.push_back(unit);
      return true;
    });
  };
  const auto scouting = [&](const EntityView& unit) {
    return situation.dispatcher.errand_of(unit.id).purpose == Purpose::scout;
  };
  const auto made_for_it = [&](const EntityView& unit) { return unit.type == situation.arsenal.scout(); };
  if (enemy_is_lost || enemy_is_beaten(situation)) {
    const std::size_t wanted = std::min(available.size() / (enemy_is_lost ? 3 : 10), most_hunters);
    enlist(wanted / 2, [](const EntityView& unit) { return unit.has(trait::flies); });
    enlist(wanted, scouting);
    enlist(wanted, [&](const EntityView& unit) { return girth_of(situation.type(unit.type).radius) == Girth::narrow; });
  } else {
    enlist(situation.temperament.scouts, [&](const EntityView& unit) { return made_for_it(unit) && scouting(unit); });
    enlist(situation.temperament.scouts, made_for_it);
  }

  i32 choices = choices_per_look;
  for (const EntityView* scout : scouts) {
    if (!is_on_its_way(situation, *scout) && choices-- > 0) direct(situation, *scout);
  }
}

void Scouting::direct(Situation& situation, const EntityView& scout) {
  const auto place = claim_place(situation, scout.position, scout.has(trait::flies));
  if (place) situation.dispatcher.send(scout.id, Purpose::scout, *place);
}

std::optional<Vec2> Scouting::claim_place(Situation& situation, Vec2 from, bool flies) {
  const Geography& geography = situation.geography;
  std::vector<std::size_t> start_sectors;
  for (const Vec2 start : situation.known.unseen_starts(situation.view))
    start_sectors.push_back(geography.sector_at(start));

  std::optional<Vec2> best;
  i64 highest = 0;
  for (std::size_t index = 0; index < claimed_.size(); ++index) {
    const auto spot = geography.spot(index);
    if (!spot) continue;
    const bool on_foot = geography.walk_to(*spot).has_value();
    if (!on_foot && !flies) continue;
    const Sector& sector = situation.known.sectors[index];
    const auto visited = std::max(sector.seen, claimed_[index]);

    i64 interest = visited ? situation.now() - *visited : situation.now() + minutes(2);
    if (sector.desirable) interest *= 16;
    if (!on_foot) interest *= 4;
    if (std::ranges::count(start_sectors, index) != 0) interest *= 16;
    if (sector.danger > 0) interest /= 8;
    const i64 score = interest * 64 / (tiles_between(from, middle_of(*spot)) + 32);
    if (score <= highest) continue;
    highest = score;
    best = middle_of(*spot);
  }
  if (best) geography.for_sectors_near(*best, 1, [&](std::size_t index) { claimed_[index] = situation.now(); });
  return best;
}

}  // namespace muster::sim::bot
