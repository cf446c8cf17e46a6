#pragma once

#include "app/scenes/battlefield.hpp"

namespace muster::app {

/// A waiting screen until the match has a world, and then its battlefield.
class MatchScene : public Scene {
 public:
  MatchScene(const Display& display, Match& match, AtEnd at_end)
      : display_(&display), match_(&match), at_end_(at_end) {}

  Next show(const FrameInput& input) override;

 private:
  Next show_lobby(const Status& status) const;

  const Display* display_;
  Match* match_;
  AtEnd at_end_;
  std::optional<Battlefield> battlefield_;
};

}  // namespace muster::app
