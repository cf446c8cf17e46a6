#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "sim/data/rules.hpp"

namespace muster::sim::bot {

/// How many there are of each type, in `Force::whole`ths so that the wounded count for less.
struct Force {
  static constexpr i32 whole = 16;

  explicit Force(const Rules& rules) : amounts(rules.types.size()) {}

  Force& operator+=(const Force& other) {
    std::ranges::transform(amounts, other.amounts, amounts.begin(), std::plus{});
    return *this;
  }

  std::vector<i64> amounts;
};

/// What each type is good for, worked out from the rules' numbers alone.
class Arsenal {
 public:
  explicit Arsenal(const Rules& rules);

  /// Armed units that a seat can come to make and that do no work.
  const std::vector<TypeId>& fighters() const { return fighters_; }
  std::optional<TypeId> worker() const { return worker_; }
  std::optional<TypeId> scout() const { return scout_; }
  std::optional<TypeId> depot() const { return depot_; }
  std::optional<TypeId> generator() const { return generator_; }
  std::optional<TypeId> turret() const { return turret_; }
  /// The cheapest building that the worker can raise and that does so.
  std::optional<TypeId> maker_of(TypeId unit) const;
  std::optional<TypeId> researcher_of(UpgradeId upgrade) const;

  /// Its cost, but never nothing.
  i64 worth(TypeId type) const { return std::max(rules_->types[type].cost, 1); }
  i64 worth(const Force& force) const;
  void add(Force& force, TypeId type, i32 health) const;
  bool can_hit(TypeId shooter, TypeId target) const { return kill_rate(shooter, target) > 0; }
  /// In percent, up to `overwhelming`: how many times over `ours` could be matched against `theirs`.
  i32 odds(const Force& ours, const Force& theirs) const;

  static constexpr i32 overwhelming = 1000;

 private:
  i64 kill_rate(TypeId shooter, TypeId target) const { return kill_rates_[shooter * rules_->types.size() + target]; }
  i64 strength(const Force& force, const Force& against) const;
  /// Of the types that a seat can come to own, the one with the highest score above 0.
  std::optional<TypeId> best(auto&& score) const;
  std::optional<TypeId> cheapest_building(auto&& fits) const;

  const Rules* rules_;
  std::vector<TypeId> obtainable_;
  std::vector<TypeId> fighters_;
  std::optional<TypeId> worker_;
  std::optional<TypeId> scout_;
  std::optional<TypeId> depot_;
  std::optional<TypeId> generator_;
  std::optional<TypeId> turret_;
  /// By shooter, then target: in proportion to the worth that one shooter destroys in a given time.
  std::vector<i64> kill_rates_;
};

}  // namespace muster::sim::bot
