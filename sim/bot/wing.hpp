#pragma once

#include "sim/bot/flanking.hpp"
#include "sim/bot/scouting.hpp"
#include "sim/bot/targets.hpp"

namespace muster::sim::bot {

/// The fighters that walk, or those that fly: they gather, attack when told, and fall back from bad odds.
class Wing {
 public:
  enum class Layer : u8 { ground, air };

  Wing(Layer layer, Targets& targets, Scouting& scouting) : layer_(layer), targets_(&targets), scouting_(&scouting) {}

  /// Comes first in each look. It takes those of `available` that are of its layer.
  void muster(const Situation& situation, std::span<const EntityView* const> available);
  /// `other` is the other layer's wing.
  void command(Situation& situation, Vec2 rally_point, const Wing& other);

  /// Its strongest party, if it has any.
  const Party* main() const { return parties_.empty() ? nullptr : &parties_.front(); }
  bool attacking() const { return attacking_; }
  const Flanking& flanking() const { return flanking_; }
  void attack() { attacking_ = true; }
  /// When its last attack was called off.
  Tick resting_since() const { return resting_since_; }

 private:
  /// Fights or flees if a real enemy is near, and returns whether it does.
  bool meet_enemy(Situation& situation, Party& party, const Wing& other);
  void advance(Situation& situation, Party& party);
  std::optional<Vec2> choose_target(Situation& situation, const Party& party);
  /// For a party that gets no nearer: attacks what is in its way, or gives the target up.
  void break_through(Situation& situation, Party& party);

  Layer layer_;
  Targets* targets_;
  Scouting* scouting_;
  Flanking flanking_;
  /// Their members are valid only during one look.
  std::vector<Party> parties_;
  Vec2 rally_point_;
  bool attacking_ = false;
  Tick resting_since_ = 0;
};

/// Whether waiting can add nothing to the army.
bool has_peaked(const Situation& situation);
/// `odds`, which sink to nothing late in a match, so that two even sides still end it.
i32 with_caution(const Situation& situation, i32 odds);

}  // namespace muster::sim::bot
