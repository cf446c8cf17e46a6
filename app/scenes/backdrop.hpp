#pragma once

#include "app/scenes/display.hpp"
#include "render/renderer.hpp"
#include "sim/simulation.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app {

/// An endless fight for a ford, behind the menus. It is a picture rather than a match: it has no players, files or
/// threads, and a tick of its few units takes less time than a widget.
class Backdrop {
 public:
  explicit Backdrop(const Display& display);

  void advance(float seconds);
  void draw(const FrameInput& input);

 private:
  render::Viewport viewport() const;
  void step();
  void reinforce(sim::Seat seat, std::vector<sim::SeatCommand>& commands) const;
  void send_forward(sim::Seat seat, std::vector<sim::SeatCommand>& commands) const;

  const Display* display_;
  std::shared_ptr<const sim::Setup> setup_;
  sim::Simulation simulation_;
  render::Renderer renderer_;
  /// Since the last tick, in ticks.
  float ahead_ = 0;
};

}  // namespace muster::app
