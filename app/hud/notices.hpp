#pragma once

#include <deque>
#include <span>
#include <string>

#include "app/input/input_event.hpp"
#include "render/colour.hpp"
#include "sim/player_view.hpp"

namespace muster::app {

struct Bulletin {
  std::string text;
  render::Colour colour;
  /// A place that the minimap flashes.
  std::optional<Point> alert;
  float seconds_left = 0;
};

/// The few latest things that the player should be told.
class Notices {
 public:
  /// An attack inside `on_screen` needs no notice.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Rect& on_screen);
  void refuse(sim::Refusal refusal);
  void post(Bulletin notice);
  void advance(float seconds);

  /// Oldest first.
  const std::deque<Bulletin>& shown() const { return shown_; }
  std::optional<Point> last_alert() const { return last_alert_; }

 private:
  void tell(const sim::PlayerView& view, const sim::Event& event, const Rect& on_screen);

  std::deque<Bulletin> shown_;
  std::optional<Point> last_alert_;
};

}  // namespace muster::app
