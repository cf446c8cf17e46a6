#pragma once

#include "sim/bot/production.hpp"
#include "sim/bot/wing.hpp"

namespace muster::sim::bot {

/// Shares the fighters out among scouting, defence and the two wings, and decides when to attack.
class Army {
 public:
  explicit Army(const Geography& geography) : scouting_(geography), rally_point_(geography.home()) {}
  Army(const Army&) = delete;
  Army& operator=(const Army&) = delete;

  void think(Situation& situation);

  /// Whether a raid on the team's buildings is too strong to beat with ease.
  bool pressed() const { return pressed_; }
  /// Whether the fighting is nearer to the enemy than to home.
  bool gaining_ground() const { return fortune_ > 0; }
  AirNeed air_need(const Situation& situation) const;

 private:
  void weigh_fortune(const Situation& situation);
  void choose_rally_point(const Situation& situation, const std::vector<Tile>& route);
  bool ground_is_ready(const Situation& situation) const;
  bool air_is_ready(const Situation& situation) const;

  Targets targets_;
  Scouting scouting_;
  Wing ground_{Wing::Layer::ground, targets_, scouting_};
  Wing air_{Wing::Layer::air, targets_, scouting_};
  Vec2 rally_point_;
  /// In tiles, from home.
  std::size_t walk_to_enemy_ = 0;
  bool pressed_ = false;
  /// How much longer, of late, the fighting has been on the enemy's side than on its own, in ticks.
  i32 fortune_ = 0;
};

}  // namespace muster::sim::bot
