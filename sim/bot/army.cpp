#include "sim/bot/army.hpp"

#include "sim/bot/defence.hpp"

namespace muster::sim::bot {
namespace {

constexpr Tick shortest_rest = seconds(30);
constexpr Tick patience_with_a_front = minutes(3);
constexpr i32 fortune_memory = seconds(45);
/// In tiles. Beyond it, most of a walking army is always on the road.
constexpr std::size_t longest_march = 700;
constexpr std::size_t smallest_air_raid = 8;
/// About the pace of an army.
constexpr Tick ticks_per_tile = 12;

bool has_rested(const Situation& situation, const Wing& wing) {
  return wing.resting_since() == 0 || situation.now() >= wing.resting_since() + shortest_rest;
}

/// The army of the enemy whose buildings are nearest to `place`.
Force nearest_enemy_army(const Situation& situation, Vec2 place) {
  const EntityView* nearest = least(situation.known.enemy_buildings, [&](const EntityView& building) {
    return distance_squared(building.position, place);
  });
  Force army(situation.view.rules());
  for (const Contact& contact : situation.known.contacts) {
    if (is_armed(contact) && (nearest == nullptr || contact.seat() == nearest->seat())) {
      situation.arsenal.add(army, contact.type, contact.health);
    }
  }
  return army;
}

}  // namespace

void Army::think(Situation& situation) {
  std::vector<const EntityView*> available(situation.known.fighters.size());
  std::ranges::transform(situation.known.fighters, available.begin(), [](const EntityView& unit) { return &unit; });
  targets_.update(situation);
  const auto nearest = targets_.nearest_on_foot(situation);
  const std::vector<Tile> route = nearest ? situation.geography.route_to(*nearest) : std::vector<Tile>{};
  walk_to_enemy_ = route.size();
  if (!route.empty()) choose_rally_point(situation, route);
  scouting_.think(situation, available, targets_.empty());
  pressed_ = defend(situation, available);

  weigh_fortune(situation);

  ground_.muster(situation, available);
  air_.muster(situation, available);
  if (!ground_.attacking() && ground_is_ready(situation)) ground_.attack();
  if (!air_.attacking() && air_is_ready(situation)) air_.attack();
  ground_.command(situation, rally_point_, air_);
  air_.command(situation, rally_point_, ground_);
}

AirNeed Army::air_need(const Situation& situation) const {
  if (targets_.only_by_air() || scouting_.needs_flyers(situation)) return AirNeed::only;
  const bool deadlock = situation.now() > situation.temperament.first_attack + patience_with_a_front &&
                        ground_.flanking().has_stalemate(situation);
  return deadlock || walk_to_enemy_ > longest_march ? AirNeed::great : AirNeed::usual;
}

void Army::weigh_fortune(const Situation& situation) {
  const auto front = ground_.flanking().latest_front(situation);
  const auto enemy = targets_.main_base(situation);

  const bool on_their_side = ground_.attacking() && front && enemy &&
                             distance_squared(*front, *enemy) < distance_squared(*front, situation.geography.home());
  const auto weight = static_cast<i32>(situation.temperament.reaction_time);
  fortune_ = std::clamp(fortune_ + (on_their_side ? weight : -weight), -fortune_memory, fortune_memory);
}

// On the way to the nearest enemy, a little beyond the seat's buildings.
void Army::choose_rally_point(const Situation& situation, const std::vector<Tile>& route) {
  const auto near_base = [&](Tile tile) {
    return std::ranges::any_of(situation.known.buildings, [&](const EntityView& building) {
      return within(building.position, middle_of(tile), situation.type(building.type).depot ? 24_tiles : 12_tiles);
    });
  };
  constexpr std::size_t stride = 4;
  std::size_t index = route.size() * 2 / 5;
  while (index >= stride && !near_base(route[index])) index -= stride;
  if (!within(rally_point_, middle_of(route[index]), 8_tiles)) rally_point_ = middle_of(route[index]);
}

bool Army::ground_is_ready(const Situation& situation) const {
  const Temperament& temperament = situation.temperament;
  if (ground_.main() == nullptr) return false;
  if (situation.known.buildings.empty()) return true;
  if (!has_rested(situation, ground_)) return false;
  if (has_peaked(situation)) return true;
  const Tick sets_out = temperament.first_attack -
                        std::min(static_cast<Tick>(walk_to_enemy_) * ticks_per_tile, temperament.first_attack / 3);
  if (situation.now() < sets_out || pressed_) return false;

  const Party& main = *ground_.main();
  const auto impatience =
      static_cast<i32>((situation.now() - std::max(ground_.resting_since(), sets_out)) / seconds(4));
  return situation.arsenal.odds(main.force, nearest_enemy_army(situation, main.intent.centre)) >=
         with_caution(situation, temperament.attack_odds) - impatience;
}

// Flyers strike where the enemy's army is not, while that is busy with the ground attack.
bool Army::air_is_ready(const Situation& situation) const {
  if (air_.main() == nullptr || !has_rested(situation, air_)) return false;
  if (has_peaked(situation) || targets_.empty()) return true;
  const bool alone = ground_.main() == nullptr || targets_.only_by_air();
  return air_.main()->members.size() >= smallest_air_raid &&
         (ground_.attacking() || (alone && situation.now() >= situation.temperament.first_attack));
}

}  // namespace muster::sim::bot
