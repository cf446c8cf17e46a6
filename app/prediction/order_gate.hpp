#pragma once

#include <deque>
#include <span>

#include "sim/state/command.hpp"
#include "sim/state/world.hpp"

namespace muster::app {

/// An entity that existed only in the prediction has turned out to have another id, or not to exist.
struct Renaming {
  sim::EntityId from;
  /// No id if it does not exist.
  sim::EntityId to;
};

/// What `id` is called now.
sim::EntityId renamed(sim::EntityId id, std::span<const Renaming> renamings);

/// Stands between a player's commands and the match. The id of an entity that exists only in the prediction may yet go
/// to another, so a command that names one waits here until it is confirmed, and later commands wait behind it.
class OrderGate {
 public:
  explicit OrderGate(std::optional<sim::Seat> seat = {}) : seat_(seat) {}

  /// Call with each new frame, whose worlds must live until the next. Without a prediction, the two are one. The
  /// player's selections must follow what it returns.
  std::vector<Renaming> observe(const sim::World& confirmed, const sim::World& shown);
  /// Takes commands that were given at the last frame, and returns those that may be sent now.
  std::vector<sim::Command> pass(std::vector<sim::Command> commands);

 private:
  struct Newborn {
    sim::EntityId id;
    sim::TypeId type = 0;
    sim::Vec2 position;
  };

  struct Waiting {
    sim::Command command;
    std::vector<sim::EntityId> named;
  };

  sim::EntityId successor(const Newborn& newborn, const sim::World& shown) const;
  std::vector<sim::EntityId> named_by(const sim::Command& command) const;
  bool is_unconfirmed(sim::EntityId id) const;
  /// Nothing if it has lost its point.
  std::optional<sim::Command> readdressed(Waiting waiting) const;

  std::optional<sim::Seat> seat_;
  // Of the last frame.
  const sim::World* confirmed_ = nullptr;
  const sim::World* shown_ = nullptr;
  sim::Tick confirmed_tick_ = 0;
  sim::Tick shown_tick_ = 0;
  std::vector<Newborn> newborns_;

  std::deque<Waiting> waiting_;
};

}  // namespace muster::app
