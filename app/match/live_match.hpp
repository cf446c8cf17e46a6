#pragma once

#include <future>

#include "app/match/connection.hpp"
#include "app/match/frame_exchange.hpp"
#include "app/match/game.hpp"
#include "app/match/latency_meter.hpp"
#include "app/match/seating.hpp"

namespace muster::app {

/// Feeds a game from a stream of turns, on a thread of its own. Solo and LAN matches differ only in their connection.
class LiveMatch final : public Match {
 public:
  LiveMatch(Role role, PeerOptions options);
  ~LiveMatch() override;

  Frame frame() override { return frames_.frame(); }
  void take_events(std::vector<sim::Event>& events) override { frames_.take_events(events); }
  Status status() override;
  Diagnostics diagnostics() override { return frames_.diagnostics(); }
  void issue(std::vector<sim::Command> commands) override;
  void leave() override { leaving_ = true; }
  Summary finish() override { return result_.get(); }

 private:
  /// Who plays where. It never changes once the match has started.
  struct Table {
    std::shared_ptr<const sim::Setup> setup;
    Seating seating;
    net::PeerId self = 0;

    std::optional<sim::Seat> local_seat() const { return seating.seat_of(self); }
    std::string describe(net::PeerId peer) const;
  };

  Summary run();
  void follow_stream();
  void take(const net::Started& started);
  void take(const net::Step& step);
  void take(const net::Departed& departure);
  void take(const net::Mismatch& mismatch);
  void take(const net::JoinFailed& failure);
  void take(const net::Closed& /*closed*/) { closed_ = true; }

  bool at_last_tick() const { return game_->world().over() || game_->world().tick() == options_.ticks; }
  void note_orders_run(const net::Step& step);
  void show_tick();
  void answer_tick();
  void submit(std::span<const sim::SeatCommand> commands);
  void conclude(Ending ending, std::string message);
  void abandon(Ending ending, std::string message);

  const Role role_;
  const PeerOptions options_;
  Connection connection_;
  FrameExchange frames_;
  std::atomic<bool> leaving_ = false;

  /// Guards this group. The match's thread alone sets the first three, so it reads them without locking.
  std::mutex mutex_;
  std::unique_ptr<net::SessionRunner> runner_;
  std::optional<Table> table_;
  std::optional<std::string> last_words_;
  /// Of each message that has been submitted and has not run.
  std::deque<Clock::time_point> issued_at_;

  // For the match's thread alone.
  std::optional<Game> game_;
  Summary summary_;
  /// No more ticks are run.
  bool concluded_ = false;
  bool closed_ = false;
  Clock::time_point last_tick_at_;
  /// The recent pace, which a slow peer may hold below the nominal one.
  Clock::duration frame_interval_;
  /// When the orders were issued that have run but are in no frame yet.
  std::vector<Clock::time_point> unshown_;
  LatencyMeter order_latency_;
  LatencyMeter shown_latency_;

  std::shared_future<Summary> result_;
};

}  // namespace muster::app
