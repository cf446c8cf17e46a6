#pragma once

#include "app/scenes/battlefield.hpp"

namespace muster::app {

/// A waiting screen until the match has a world, and then its battlefield.
class MatchScene : public Scene {
 public:
  /// `match` must outlive it.
  MatchScene(Shell& shell, Match& match, AtEnd at_end) : shell_(&shell), match_(&match), at_end_(at_end) {}
  /// Leaving the scene leaves the match.
  MatchScene(Shell& shell, std::unique_ptr<Match> match) : MatchScene(shell, *match, AtEnd::show_results) {
    owned_ = std::move(match);
  }

  Next show(const FrameInput& input) override;

 private:
  Next show_lobby(const Status& status) const;

  Shell* shell_;
  std::unique_ptr<Match> owned_;
  Match* match_;
  AtEnd at_end_;
  std::optional<Battlefield> battlefield_;
};

}  // namespace muster::app
