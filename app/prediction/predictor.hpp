#pragma once

#include "app/match/world_pool.hpp"
#include "app/prediction/allowance.hpp"
#include "app/prediction/composer.hpp"
#include "app/prediction/guess.hpp"

namespace muster::app {

struct PredictedFrame {
  std::shared_ptr<const sim::World> confirmed;
  std::shared_ptr<const sim::World> shown;
  /// Its units move between these two moments.
  net::Time begins;
  net::Time ends;
  /// The last `SentOrders::serial` that it includes.
  sim::u64 orders = 0;
};

/// Decides which tick to show when, and makes its frames. It has no clock and no thread.
///
/// A tick is shown as its turn is sealed, so this peer's next orders belong to the next tick and need no rebuild.
/// Whoever drives it calls `advance` after `take` and at `deadline`.
class Predictor {
 public:
  /// How long units carry on when a step is overdue.
  static constexpr net::Duration carry_on = std::chrono::milliseconds(250);

  /// It shows no tick after `last_tick`.
  explicit Predictor(std::optional<sim::Tick> last_tick = {}) : last_tick_(last_tick) {}

  void take(Briefing briefing);
  /// Returns whether it has made a frame. Then it should be told the cost.
  bool advance(net::Time now);
  void note_cost(net::Duration cost);
  net::Time deadline() const { return deadline_; }

  /// Absent while the confirmed world is to be shown.
  const std::optional<PredictedFrame>& frame() const { return frame_; }
  /// Whether a step that can be predicted needs its world. While there is a frame, every step does.
  bool is_willing() const { return on_ && allowance_.ticks() > 0; }
  PredictionStatus status() const;

 private:
  void learn(sim::Simulation twin);
  void learn(const ConfirmedStep& step);
  void learn(SentOrders orders);
  void learn(PredictionSwitch wanted) { on_ = wanted.on; }
  void learn(Rematch /*unused*/) { tally_ = {}; }
  void stop_showing();

  bool may_guess() const;
  /// How long before a tick is confirmed it is shown.
  net::Duration lead() const;
  bool is_shortened() const { return lead() < schedule_->delay; }
  net::Time time_of(sim::Tick tick) const;
  /// Where units settle if no further step comes.
  sim::Tick furthest_tick() const;
  /// Of a frame that is worth making now.
  std::optional<sim::Tick> tick_to_show(net::Time now);
  net::Time end_of(sim::Tick tick, net::Time now) const;
  void guess_to(sim::Tick tick);
  void show(net::Time now);

  std::optional<sim::Tick> last_tick_;
  bool on_ = true;
  Allowance allowance_;
  std::optional<Guess> guess_;

  // As of the last step.
  std::shared_ptr<const sim::World> confirmed_;
  std::optional<sim::Seat> seat_;
  /// Absent if the step cannot be predicted.
  std::optional<net::Schedule> schedule_;
  bool running_ = false;

  /// Both are present, or neither.
  std::optional<Composer> composer_;
  std::optional<PredictedFrame> frame_;
  WorldPool worlds_;
  net::Time deadline_ = net::never;
  /// Until then, new orders wait rather than bring a frame of their own.
  net::Time rests_until_;

  sim::u32 steps_of_frame_ = 0;
  float cost_ms_ = 0;
  PredictionTally tally_;
};

}  // namespace muster::app
