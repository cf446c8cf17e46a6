#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// Keeps a few units looking at the places that have gone longest unseen, and many when the enemy is beaten or lost.
class Scouting {
 public:
  explicit Scouting(const Geography& geography) : claimed_(geography.sector_count()) {}

  /// Takes its scouts out of `available`.
  void think(Situation& situation, std::vector<const EntityView*>& available, bool enemy_is_lost);

  /// The place most worth a look from `from`, which no other searcher is then sent to for a while.
  std::optional<Vec2> claim_place(Situation& situation, Vec2 from, bool flies);

  /// Whether the enemy has been hunted for so long that it may be where nobody can walk.
  bool needs_flyers(const Situation& situation) const {
    return lost_since_ && situation.now() - *lost_since_ > minutes(1);
  }

 private:
  void direct(Situation& situation, const EntityView& scout);

  /// By sector: when a searcher was last sent there.
  std::vector<std::optional<Tick>> claimed_;
  std::optional<Tick> lost_since_;
};

}  // namespace muster::sim::bot
