#pragma once

#include <span>

#include "app/prediction/status.hpp"
#include "sim/state/event.hpp"
#include "sim/state/world.hpp"

namespace muster::app {

/// Makes the world that one seat is shown. It is the confirmed one, with only that from the guess which can be put
/// right unnoticed: where units are and face, what friends are doing, their ore, and the seat's own new entities.
///
/// Such a world is for a `PlayerView` alone. No simulation could go on from it.
class Composer {
 public:
  /// A correction is spread over so many ticks.
  static constexpr sim::u8 easing_ticks = 3;

  /// `confirmed` has been on the screen until now.
  Composer(const sim::World& confirmed, sim::Seat seat);

  sim::Seat seat() const { return seat_; }
  /// Of the last world made.
  sim::Tick tick() const { return tick_; }

  /// `guess` has been rebuilt, as far as `tick`.
  void correct(const sim::World& guess, PredictionTally& tally);
  /// `played` is the share of the last world's movement that has been drawn. If the tick is the same again, units stay
  /// as they are.
  void compose(sim::World& shown, const sim::World& confirmed, const sim::World& guess, sim::Fixed played);

 private:
  struct Pose {
    sim::Vec2 position;
    sim::Angle facing;
    sim::Angle aim;

    friend bool operator==(const Pose&, const Pose&) = default;
  };

  /// A confirmed unit in sight.
  struct Figure {
    sim::EntityId id;
    Pose guessed;
    Pose shown;
    sim::Step moved;
    /// Ticks until the two poses agree.
    sim::u8 easing = 0;
  };

  static Pose pose_of(const sim::World& world, sim::Row row);
  static void move_on(Figure& figure, const Pose& guessed, sim::Tick ticks, sim::Fixed played, const sim::Box& map);

  void show_unit(sim::World& shown, sim::Row row, const sim::World& guess, sim::Row guessed, sim::Fixed played);
  void show_newborns(sim::World& shown, const sim::World& guess) const;
  void show_shots(sim::World& shown, sim::Tick tick);
  void index(sim::World& shown);

  sim::Seat seat_;
  sim::Tick tick_;
  sim::Tick confirmed_tick_;
  /// By row of the confirmed world.
  std::vector<Figure> figures_;
  /// Confirmed ones, each put off by the depth at which it was first shown, so that it flies evenly.
  sim::Shots shots_;
  sim::Quadtree::Builder tree_builder_;
};

/// Moves confirmed events to the time of `shown`, and to where their entities are in it, or were in the world `before`.
void align_events(std::span<sim::Event> events, const sim::World& confirmed, const sim::World& shown,
                  const sim::World& before);

}  // namespace muster::app
