#pragma once

#include "app/lan/lobby_screen.hpp"
#include "app/lan/round.hpp"
#include "app/scenes/battlefield.hpp"

namespace muster::app {

/// A room from the inside: its lobby, the battlefield of its match, and after the results its lobby again.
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
  void begin_round(Frame first);
  Next show_room();
  void open_editor();

  Shell* shell_;
  std::unique_ptr<Match> owned_;
  Match* match_;
  AtEnd at_end_;
  RoomView view_;
  ChatLog chat_;
  std::optional<LobbyScreen> lobby_;
  std::optional<Round> round_;
  std::optional<Battlefield> battlefield_;
  bool results_closed_ = false;
  bool paused_for_editor_ = false;
};

}  // namespace muster::app
