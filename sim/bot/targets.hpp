#pragma once

#include "sim/bot/party.hpp"

namespace muster::sim::bot {

/// The places worth attacking: the enemy's vital buildings, starts not yet seen, or failing those its units.
class Targets {
 public:
  void update(const Situation& situation);

  bool empty() const { return list_.empty(); }
  /// Whether there are some, and all are out of reach on foot.
  bool only_by_air() const { return !empty() && std::ranges::none_of(list_, &Target::on_foot); }
  /// The one with the shortest walk from home.
  std::optional<Vec2> nearest_on_foot(const Situation& situation) const;
  /// The middle of the nearest main base.
  std::optional<Vec2> main_base(const Situation& situation) const;
  /// There must be one.
  Vec2 best_for(const Party& party, bool flies) const;

  /// A party found no way to walk there.
  void note_cut_off(Vec2 target, Tick now) { cut_off_.emplace_back(target, now); }

 private:
  struct Target {
    Vec2 position;
    /// Added to its distance, in tiles.
    i32 reluctance;
    bool on_foot;
    /// Part of a main base, which is slow to replace.
    bool core;
  };

  void add(const Situation& situation, const Target& target);
  void add_units(const Situation& situation);

  std::vector<Target> list_;
  std::vector<std::pair<Vec2, Tick>> cut_off_;
};

}  // namespace muster::sim::bot
