#pragma once

#include "sim/bot/party.hpp"
#include "sim/bot/scouting.hpp"

namespace muster::sim::bot {

/// Commands the fighters: they gather, attack when the odds are good, and fall back when they are not.
class Army {
 public:
  explicit Army(const Geography& geography) : scouting_(geography) {}

  void think(Situation& situation);

  /// Whether a raid on the team's buildings is too strong to beat with ease.
  bool pressed() const { return pressed_; }
  /// Whether all that is left of the enemy seems to be out of reach on foot.
  bool needs_flyers(const Situation& situation) const { return grounded_ || scouting_.needs_flyers(situation); }

 private:
  struct Target {
    Vec2 position;
    /// Added to its distance, in tiles.
    i32 reluctance;
    bool on_foot;
  };

  void list_targets(const Situation& situation);
  void choose_rally_point(const Situation& situation);
  bool ready_to_attack(const Situation& situation, const Party& main) const;
  /// Fights or flees if a real enemy is near, and returns whether one was.
  bool meet_enemy(Situation& situation, Party& party, const std::vector<Party>& parties);
  void advance(Situation& situation, Party& party, std::optional<Vec2> shared_target);
  /// Halts the head of a long column short of the target, so that it arrives as a crowd. Returns whether it waits.
  static bool regroup(Situation& situation, Party& party);
  std::optional<Vec2> choose_target(Situation& situation, const Party& party);
  /// For a party that gets no nearer: attacks what is in its way, or gives the target up.
  void break_through(Situation& situation, Party& party);

  Scouting scouting_;
  std::vector<Party::Intent> intents_;
  std::vector<Target> targets_;
  /// Targets that a party failed to walk to, and when.
  std::vector<std::pair<Vec2, Tick>> cut_off_;
  Vec2 rally_point_;
  bool attacking_ = false;
  /// When the last attack was called off.
  Tick resting_since_ = 0;
  bool pressed_ = false;
  bool grounded_ = false;
};

}  // namespace muster::sim::bot
