#pragma once

#include "sim/bot/situation.hpp"

namespace muster::sim::bot {

/// The finished buildings that make or research something, during one look. It collects what is bought from them, so
/// that each type of unit takes one command.
class Workshops {
 public:
  explicit Workshops(Situation& situation);

  bool has_maker_of(TypeId unit) const;
  bool has_room_for(TypeId unit) const;
  /// The jobs of all the buildings that can make `unit`.
  i32 jobs_where_made(TypeId unit) const;

  /// Returns whether there was room and ore for one more. With room but no ore, it saves up.
  bool produce(TypeId unit);
  void research(UpgradeId upgrade);
  void place_orders();

 private:
  struct Workshop {
    EntityId id;
    const EntityType* type;
    i32 jobs;

    bool makes(TypeId unit) const { return std::ranges::count(type->makes, unit) != 0; }
    /// One job waits behind the current one: enough never to stand idle, and it ties up little ore.
    bool has_room_for(TypeId unit) const { return jobs < 2 && makes(unit); }
  };

  Situation& situation_;
  std::vector<Workshop> shops_;
  /// By type.
  std::vector<u8> bought_;
};

}  // namespace muster::sim::bot
