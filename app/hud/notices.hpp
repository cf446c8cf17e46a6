#pragma once

#include <deque>
#include <span>
#include <string>

#include "app/input/input_event.hpp"
#include "app/scenes/shell.hpp"
#include "render/colour.hpp"
#include "sim/player_view.hpp"

namespace muster::app {

struct Bulletin {
  std::string text;
  render::Colour colour;
  /// A place that the minimap flashes, and the alert key goes to.
  std::optional<Point> alert;
  float seconds_left = 6;
};

/// What the map asks of the player.
struct Goal {
  /// As the map has it; see `map_message`.
  std::string text;
  Rect area;
};

/// The few latest things that the player should be told. Each is also sounded where it is urgent, and logged.
class Notices {
 public:
  explicit Notices(Shell& shell) : shell_(&shell) {}

  /// An attack inside `on_screen` needs no bulletin.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Rect& on_screen);
  /// For a match that does not begin at its start: takes the goal from the last trigger that has set one for `seat`.
  void recall_goal(const sim::World& world, std::optional<sim::Seat> seat);
  void refuse(sim::Refusal refusal);
  /// One with the same text as another takes its place.
  void post(Bulletin bulletin);
  void advance(float seconds);

  /// Oldest first.
  const std::deque<Bulletin>& shown() const { return shown_; }
  const std::optional<Goal>& goal() const { return goal_; }
  std::optional<sim::Refusal> refusal() const {
    return refusal_seconds_left_ > 0 ? std::optional{refusal_} : std::nullopt;
  }
  std::optional<Point> last_alert() const { return last_alert_; }

 private:
  void tell(const sim::PlayerView& view, const sim::Event& event, const Rect& on_screen);
  void follow_trigger(const sim::TriggerAction& action);
  void raise_alarm(const std::string& text, Point place, const Rect& on_screen);

  Shell* shell_;
  std::deque<Bulletin> shown_;
  std::optional<Goal> goal_;
  sim::Refusal refusal_ = sim::Refusal::none;
  float refusal_seconds_left_ = 0;
  float seconds_until_siren_ = 0;
  bool short_of_power_ = false;
  std::optional<Point> last_alert_;
};

}  // namespace muster::app
