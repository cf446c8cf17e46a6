#pragma once

#include "app/replay/replay_player.hpp"
#include "app/scenes/battlefield.hpp"

namespace muster::app {

/// The replay viewer: a battlefield that takes no orders, with a timeline. It leaves when its player ends.
class ReplayScene : public Scene {
 public:
  ReplayScene(Shell& shell, std::shared_ptr<ReplayPlayer> player) : shell_(&shell), player_(std::move(player)) {}

  Next show(const FrameInput& input) override;

 private:
  Shell* shell_;
  std::shared_ptr<ReplayPlayer> player_;
  std::optional<Battlefield> battlefield_;
};

}  // namespace muster::app
