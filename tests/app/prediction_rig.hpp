#pragma once

#include <map>

#include "app/prediction/predictor.hpp"
#include "sim/player_view.hpp"
#include "sim/state/command_writer.hpp"

namespace muster::app::test {

/// Seat 0's prediction over a perfectly even link, which confirms each tick five and a half after sealing its turn.
class PredictionRig {
 public:
  static constexpr net::Duration interval{33'334};
  static constexpr sim::Tick depth = 6;

  explicit PredictionRig(std::shared_ptr<const sim::Setup> setup);

  /// Each ends with a turn just sealed.
  void run(sim::Tick ticks);
  bool run_until(sim::Tick limit, auto&& done) {
    for (; limit > 0 && !done(); --limit) run(1);
    return done();
  }

  /// Seat 0's, in its next turn.
  void send(std::vector<sim::Command> commands);
  /// Another seat's, in the next tick to be confirmed.
  void surprise(sim::Seat seat, std::vector<sim::Command> commands);

  const sim::World& confirmed() const { return *confirmed_; }
  const sim::World& shown() const { return predictor.frame() ? *predictor.frame()->shown : *confirmed_; }
  sim::PlayerView view() const { return {shown(), sim::Seat{0}}; }
  PredictionTally tally() const { return predictor.status().tally; }
  net::Time now() const { return now_; }

  Predictor predictor;
  /// No step comes.
  bool stalled = false;
  /// Steps come, and run no tick.
  bool paused = false;
  net::Duration tick_cost{};
  std::function<void(const PredictedFrame&)> on_frame;

 private:
  net::Schedule schedule() const { return {next_turn_, seal_due_, interval, interval * (2 * depth - 1) / 2}; }
  void confirm();
  void wait_until(net::Time time);
  void advance();

  sim::Simulation simulation_;
  std::shared_ptr<const sim::World> confirmed_;
  net::Time now_{std::chrono::hours(1)};
  net::Tick turn_ = 0;
  net::Tick next_turn_ = depth + 1;
  net::Time seal_due_ = now_ + interval;
  /// By turn.
  std::multimap<net::Tick, SentOrders> sent_;
  std::vector<sim::SeatCommand> surprises_;
  sim::u64 serial_ = 0;
  sim::u64 done_ = 0;
};

/// With its `Select`.
std::vector<sim::Command> for_group(const std::vector<sim::EntityId>& group, sim::Tick seen_at, auto command) {
  sim::CommandWriter writer(sim::CommandWriter::Author::person);
  writer.add(group, seen_at, command);
  return writer.take();
}

}  // namespace muster::app::test
