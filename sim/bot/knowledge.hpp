#pragma once

#include "sim/bot/arsenal.hpp"
#include "sim/bot/geography.hpp"
#include "sim/player_view.hpp"

namespace muster::sim::bot {

/// An enemy unit as it was last seen.
struct Contact : EntityView {
  Tick seen = 0;
  /// Whether it is likely still to be there.
  bool located = true;
};

struct Sector {
  /// When its spot was last in sight.
  std::optional<Tick> seen;
  /// What the armed enemies that are thought to be in it are worth.
  i64 danger = 0;
  /// Near a building of this seat or of an ally.
  bool homeland = false;
  /// It had ore or a start when the match began, so an enemy is likely to build there.
  bool desirable = false;
};

/// What a bot has seen, sorted by what it means. Only `look` changes it.
class Knowledge {
 public:
  Knowledge(const PlayerView& view, const Arsenal& arsenal, const Geography& geography);

  void look(const PlayerView& view);

  /// What the armed enemies within about 20 tiles are worth.
  i64 danger_near(Vec2 point) const;
  /// The starts of enemies still in play that have not been looked at.
  std::vector<Vec2> unseen_starts(const PlayerView& view) const;

  // The seat's own.
  std::vector<EntityView> workers;
  std::vector<EntityView> fighters;
  std::vector<EntityView> buildings;
  /// Of `fighters`.
  i64 army_worth = 0;

  /// Allies' fighters, and the finished turrets of the whole team.
  std::vector<EntityView> supporters;
  std::vector<EntityView> allied_buildings;
  std::vector<EntityView> enemy_buildings;
  std::vector<Contact> contacts;
  /// Those that the map shows on unexplored ground have no id.
  std::vector<EntityView> deposits;
  std::vector<EntityView> obstacles;
  std::vector<Sector> sectors;
  /// The most of each armed type that the enemy was known to have, fading with time.
  Force met;

 private:
  void sort_out(const PlayerView& view, const EntityView& seen, std::vector<Contact>& in_sight);
  void remember_contacts(const PlayerView& view, std::vector<Contact>& in_sight);
  void survey_sectors(const PlayerView& view);
  void note_enemy_arms(const PlayerView& view);

  const Arsenal* arsenal_;
  const Geography* geography_;
  std::vector<EntityView> charted_deposits_;
  /// By seat and slot: when an enemy unit in it was last seen.
  std::array<std::vector<Tick>, max_seats> slot_seen_;
  Tick last_look_ = 0;
};

/// A building or unit that can shoot now.
inline bool is_armed(const EntityView& entity) { return entity.has(trait::armed) && !entity.has(trait::unfinished); }

/// Of the items with the lowest `cost(item)`, the first. An item whose cost is nothing is passed over.
template <class Items>
auto* least(Items& items, auto&& cost) {
  decltype(&*std::begin(items)) chosen = nullptr;
  std::optional<i64> lowest;
  for (auto& item : items) {
    const std::optional<i64> price = cost(item);
    if (!price || (lowest && *price >= *lowest)) continue;
    lowest = price;
    chosen = &item;
  }
  return chosen;
}

/// `cost` if `allowed`: for `least`.
inline std::optional<i64> cost_if(bool allowed, i64 cost) { return allowed ? std::optional{cost} : std::nullopt; }

/// In whole tiles, as the crow flies.
inline i32 tiles_between(Vec2 a, Vec2 b) { return bearing(a - b).distance.floor(); }

}  // namespace muster::sim::bot
