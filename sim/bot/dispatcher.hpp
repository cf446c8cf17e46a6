#pragma once

#include <vector>

#include "sim/bot/temperament.hpp"
#include "sim/player_view.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::sim::bot {

/// The longest that a bot expects a command to take before it shows in the view.
inline constexpr Tick command_delay = seconds(3) / 2;

enum class Purpose : u8 { none, mine, build, survey, scout, rally, defend, assault, fight, breach, retreat };

constexpr bool is_attack(Purpose purpose) {
  return purpose == Purpose::assault || purpose == Purpose::fight || purpose == Purpose::breach;
}

/// What a unit was last told, and why.
struct Errand {
  Purpose purpose = Purpose::none;
  Vec2 goal;
  /// For `mine`, `build` and `breach`.
  EntityId target;
  Tick given = 0;

  friend bool operator==(const Errand&, const Errand&) = default;
};

/// Turns errands into commands, one for all the units that share an errand, and remembers who has which.
class Dispatcher {
 public:
  void begin(Tick now) { now_ = now; }
  std::vector<Command> finish();

  Errand errand_of(EntityId unit) const {
    return unit.slot() < errands_.size() && errands_[unit.slot()].first == unit ? errands_[unit.slot()].second
                                                                                : Errand{};
  }
  /// Whether its last order may not have reached the unit yet.
  bool in_transit(EntityId unit) const {
    const Errand errand = errand_of(unit);
    return errand.purpose != Purpose::none && now_ - errand.given < command_delay;
  }

  void send(EntityId unit, Purpose purpose, Vec2 goal, EntityId target = {});
  /// An assault on `goal` by way of `waypoints`.
  void march(std::span<const EntityView* const> units, std::span<const Vec2> waypoints, Vec2 goal);
  void build(EntityId worker, TypeId type, Tile top_left);
  template <class SelectionCommand>
  void command(std::span<const EntityId> entities, SelectionCommand command) {
    writer_.add(entities, now_, command);
  }
  void command(Command command) { writer_.add(std::move(command)); }

 private:
  struct Batch {
    Errand errand;
    std::vector<EntityId> units;
  };

  void note(EntityId unit, const Errand& errand);

  Tick now_ = 0;
  CommandWriter writer_{CommandWriter::Author::bot};
  /// By slot.
  std::vector<std::pair<EntityId, Errand>> errands_;
  std::vector<Batch> batches_;
};

}  // namespace muster::sim::bot
