#pragma once

#include <future>

#include "app/match/connection.hpp"
#include "app/match/frame_exchange.hpp"
#include "app/match/order_desk.hpp"
#include "app/match/participant.hpp"
#include "app/match/prediction_thread.hpp"

namespace muster::app {

/// Drives a `Participant` by the real clock, on a thread of its own, and shows it to other threads. Solo and LAN
/// matches differ only in their connection.
class LiveMatch final : public Match, public Room {
 public:
  LiveMatch(const Role& role, PeerOptions options);
  ~LiveMatch() override;

  Frame frame() override;
  void take_events(std::vector<sim::Event>& events) override { frames_.take_events(events); }
  Status status() override;
  Diagnostics diagnostics() override;
  void tune(const Tuning& tuning) override;
  Room* room() override { return this; }
  void issue(std::vector<sim::Command> commands) override;
  void leave() override { leaving_ = true; }
  Summary finish() override { return result_.get(); }

  RoomView view() override;
  std::vector<Line> lines_after(sim::u64 serial) override;
  void ask(Request request) override;

 private:
  Summary run();
  void follow_stream();
  void take(const net::Event& event);
  void take_requests();
  void give_up_if_hopeless();
  void cut_handover_short();
  Summary conclude(Farewell farewell);

  void publish(Participant::News news);
  void publish_room();
  /// Returns the frame's world, if it made one.
  std::shared_ptr<const sim::World> publish_tick(bool for_prediction);
  void brief_prediction(ConfirmedStep step);
  void advertise();
  void keep_map();
  void add_line(Line line);

  // The caller holds the lock.
  void forget_last_figures();
  void send(std::vector<sim::Command> commands);

  const PeerOptions options_;
  const bool solo_;
  Participant participant_;
  Connection connection_;
  FrameExchange frames_;
  std::atomic<bool> leaving_ = false;

  /// Guards this group. The match's thread alone sets the first four, so it reads them without locking.
  std::mutex mutex_;
  std::unique_ptr<net::SessionRunner> runner_;
  RoomView view_;
  /// How the last match ended, or why this peer is out.
  std::string outcome_;
  std::deque<Line> lines_;
  std::vector<Request> requests_;
  OrderDesk orders_;
  SyncStatus sync_;
  Tuning tuning_;

  // For the match's thread alone.
  net::Duration stalled_{};
  net::Duration longest_stall_{};
  /// The bytes sent by the end of the last match, and by the end of the one before the match that the summary is of.
  sim::u64 sent_by_last_end_ = 0;
  sim::u64 sent_earlier_ = 0;
  Clock::time_point last_tick_at_;
  /// The recent pace, which a slow peer may hold below the nominal one.
  Clock::duration frame_interval_{};
  Clock::time_point next_advert_;
  /// It quits then, even if the room has not been handed over.
  std::optional<Clock::time_point> quit_at_;
  /// Of the match that the prediction has a twin of.
  std::shared_ptr<const sim::Setup> twinned_;

  /// Absent if it could never be of use.
  std::optional<PredictionThread> prediction_;
  /// Saves a map that has come from another peer.
  std::future<void> map_keeper_;

  std::shared_future<Summary> result_;
};

}  // namespace muster::app
