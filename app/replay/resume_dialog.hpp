#pragma once

#include <functional>
#include <future>

#include "app/match/match.hpp"
#include "app/replay/library.hpp"
#include "app/scenes/shell.hpp"

namespace muster::app {

/// The seats of a match, with how each stands. If one is `selected`, another in play can be clicked; it returns that.
std::optional<sim::Seat> show_seats(const Standing& standing, std::optional<sim::Seat> selected, float height);

/// Asks who takes which seat of a saved moment, and opens the live match that goes on from it.
class ResumeDialog {
 public:
  /// Gives the save to go on from. It is called on another thread.
  using Source = std::function<std::filesystem::path()>;

  ResumeDialog(Shell& shell, Standing standing, std::optional<sim::Seat> seat, Source source);

  /// False once it has closed, by the player's wish or because the match's scene has been opened.
  bool show();

 private:
  void show_choices();
  void start();
  bool open_match();

  Shell* shell_;
  Standing standing_;
  Source source_;
  int seats_in_play_ = 0;
  std::optional<sim::Seat> seat_;
  /// Alone, or on the LAN.
  int way_ = 0;
  int players_ = 0;
  std::future<std::unique_ptr<Match>> starting_;
};

}  // namespace muster::app
