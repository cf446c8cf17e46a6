#pragma once

#include "sim/bot/construction.hpp"
#include "sim/bot/workshops.hpp"

namespace muster::sim::bot {

/// How much flyers are wanted: greatly when the ground war is deadlocked or too far off, and only they when nobody can
/// walk to the enemy.
enum class AirNeed : u8 { usual, great, only };

/// Makes the fighters that counter what the bot has met, and the buildings that they take.
class Production {
 public:
  /// Each bot has its own slight taste in units.
  Production(const Rules& rules, Random& random);

  void think(Situation& situation, Construction& construction, Workshops& workshops, AirNeed air_need);

 private:
  struct Choice {
    TypeId type;
    /// Its share of the army that the bot wants.
    i64 weight;
    /// Of those that it has or has ordered.
    i64 worth;
    bool can_make;

    /// The lowest is the most lacking.
    i64 fullness() const { return worth * 1'000'000 / weight; }
  };

  std::vector<Choice> choices(const Situation& situation, const Workshops& workshops, AirNeed air_need) const;
  void replace_scout(Situation& situation, Workshops& workshops);

  /// By type, in percent.
  std::vector<i32> taste_;
  Tick next_scout_ = 0;
};

/// Buys the upgrade that adds most for its price, once the seat has enough that it would improve.
void research(Situation& situation, Construction& construction, Workshops& workshops);

}  // namespace muster::sim::bot
