#pragma once

#include "app/lan/room_words.hpp"
#include "app/match/match.hpp"

namespace muster::app {

/// One match of a room that may go on to others. It ends when the room is back in its lobby, and keeps its last frame.
class Round : public Match {
 public:
  /// `match` and `view` must outlive it, and `view` be kept up to date. `first` has a world.
  Round(Match& match, const RoomView& view, Frame first) : match_(&match), view_(&view), last_(std::move(first)) {}

  bool has(const Frame& frame) const { return frame.world && frame.world->setup == last_.world->setup; }

  Frame frame() override {
    if (Frame latest = match_->frame(); has(latest)) last_ = std::move(latest);
    return last_;
  }
  void take_events(std::vector<sim::Event>& events) override { match_->take_events(events); }
  Status status() override {
    Status status = match_->status();
    if (match_->room() == nullptr) return status;
    if (view_->phase == RoomPhase::lobby) status.stage = Stage::ended;
    status.message = farewell_text(*view_);
    if (status.local_seat && (!seat_ || view_->phase == RoomPhase::playing)) seat_ = status.local_seat;
    status.local_seat = seat_;
    return status;
  }
  Diagnostics diagnostics() override { return match_->diagnostics(); }
  void tune(const Tuning& tuning) override { match_->tune(tuning); }
  Room* room() override { return match_->room(); }
  void issue(std::vector<sim::Command> commands) override { match_->issue(std::move(commands)); }
  void leave() override { match_->leave(); }
  Summary finish() override { return match_->finish(); }

 private:
  Match* match_;
  const RoomView* view_;
  Frame last_;
  /// The lobby may seat the player elsewhere while the results are still shown.
  std::optional<sim::Seat> seat_;
};

}  // namespace muster::app
