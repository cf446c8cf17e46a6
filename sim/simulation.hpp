#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "sim/executor.hpp"
#include "sim/state/event.hpp"
#include "sim/state/world.hpp"

namespace muster::sim {

struct Context;

/// Lets the caller time the phases of a tick, or look at the world between them.
class PhaseObserver {
 public:
  virtual ~PhaseObserver() = default;
  /// `name` is a literal. Every tick has the same phases in the same order.
  virtual void phase_ended(std::string_view name) = 0;
};

/// Calls `visit(name)`.
template <class Visit>
class AfterEachPhase final : public PhaseObserver {
 public:
  explicit AfterEachPhase(Visit visit) : visit_(std::move(visit)) {}
  void phase_ended(std::string_view name) override { visit_(name); }

 private:
  Visit visit_;
};

/// A bug that ends every phase, for proving the tools that find bugs.
using Flaw = std::function<void(World& world, std::string_view phase, Executor& executor)>;

/// The game as a function from a world and commands to the next world.
class Simulation {
 public:
  /// Tick 0 of a match. Throws `DataError` if the setup is invalid or its armies do not fit.
  explicit Simulation(std::shared_ptr<const Setup> setup);
  /// Goes on from a restored state. Throws `DataError` if no match with that setup could be in it.
  Simulation(std::shared_ptr<const Setup> setup, State state);
  Simulation(Simulation&&) noexcept;
  Simulation& operator=(Simulation&&) noexcept;
  ~Simulation();

  /// Goes on from another state of the same match, more quickly than a new simulation. If that throws `DataError`,
  /// nothing has changed.
  void restore(State state);

  /// Another that is at the same tick, and shares the tables that never change. It has no flaw.
  Simulation twin() const;
  /// Goes on from a world that another simulation of the same setup has made. It checks nothing, and mends its path
  /// tables only where the buildings differ, so it costs little more than the copy.
  void become(const World& world);

  /// Runs one tick. A seat's commands run in the order given; how seats are interleaved makes no difference.
  void step(std::span<const SeatCommand> commands, Executor& executor, PhaseObserver* observer = nullptr);

  const World& world() const;
  /// Of the last tick.
  std::span<const Event> events() const;

  /// For desync tests: changes the health of one living unit, and returns it, or no id if there is none.
  EntityId corrupt_health();
  void plant(Flaw flaw) { flaw_ = std::move(flaw); }
  /// Names the first thing that follows from the state and is not as in `other`, which has the same state.
  std::optional<std::string_view> differing_cache(const Simulation& other) const;

 private:
  explicit Simulation(std::unique_ptr<Context> context);

  std::unique_ptr<Context> context_;
  Flaw flaw_;
};

/// The ids that the members of `setup.armies[army]` have at tick 0.
std::vector<EntityId> army_members(const Setup& setup, std::size_t army);

}  // namespace muster::sim
