#pragma once

#include "app/audio/soundscape.hpp"
#include "app/hud/end_screen.hpp"
#include "app/hud/match_menu.hpp"
#include "app/input/camera_controls.hpp"

#include "app/overlay/overlay.hpp"
#include "app/scenes/scene.hpp"

namespace muster::app {

/// What the window does when its match ends. A match that it keeps showing is a replay, which takes no orders.
enum class AtEnd : sim::u8 { show_results, close, keep_showing };

/// A match from its first tick on: joins the match, the renderer, the input and the interface.
class Battlefield : public Scene {
 public:
  /// `first` has a world.
  Battlefield(Shell& shell, Match& match, Frame first, AtEnd at_end);

  void add(std::unique_ptr<HudPart> part) { parts_.push_back(std::move(part)); }

  Next show(const FrameInput& input) override;

 private:
  sim::PlayerView view() const;
  Authority authority() const;
  bool shows_results() const { return status_.stage == Stage::ended && at_end_ == AtEnd::show_results; }
  void catch_up();
  HudContext hud();
  void handle(const InputEvent& event);
  Next show_interface(const HudContext& hud);
  void pass_on_orders();
  float blend() const;

  Shell* shell_;
  Match* match_;
  AtEnd at_end_;
  Frame frame_;
  Status status_;
  /// Kept alive for the renderer.
  std::shared_ptr<const sim::Setup> setup_;
  std::vector<sim::Event> events_;
  bool observed_ = false;

  render::Camera camera_;
  render::Renderer renderer_;
  CameraControls camera_controls_;
  Controller controller_;
  OrderGate gate_{status_.local_seat};
  Notices notices_{*shell_};
  Income income_;
  Soundscape soundscape_{shell_->speaker()};
  MatchMenu menu_;
  EndScreen end_screen_;
  Overlay overlay_;

  std::vector<std::unique_ptr<HudPart>> parts_;
  render::Sprites marks_;
};

}  // namespace muster::app
