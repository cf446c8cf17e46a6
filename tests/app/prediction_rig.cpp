#include "tests/app/prediction_rig.hpp"

#include <algorithm>
#include <utility>

namespace muster::app::test {
namespace {

constexpr net::Tick turns_sealed_in_a_stall = 4;

}  // namespace

PredictionRig::PredictionRig(std::shared_ptr<const sim::Setup> setup)
    : simulation_(std::move(setup)), confirmed_(std::make_shared<const sim::World>(simulation_.world())) {
  predictor.take(simulation_.twin());
  predictor.take(ConfirmedStep{.running = true, .seat = 0, .schedule = schedule(), .world = confirmed_});
  advance();
}

void PredictionRig::run(sim::Tick ticks) {
  for (; ticks > 0; --ticks) {
    const net::Time end = now_ + interval;
    wait_until(now_ + interval / 2);
    if (!stalled) confirm();
    if (!stalled && next_turn_ > turn_ + depth) confirm();
    wait_until(end);
    if (next_turn_ > turn_ + depth + turns_sealed_in_a_stall) continue;
    ++next_turn_;
    seal_due_ = now_ + interval;
  }
}

void PredictionRig::send(std::vector<sim::Command> commands) {
  if (commands.empty()) return;
  SentOrders orders{.serial = ++serial_, .schedule = schedule()};
  for (sim::Command& command : commands) orders.commands.push_back({0, std::move(command)});
  sent_.emplace(next_turn_, orders);
  predictor.take(std::move(orders));
  advance();
}

void PredictionRig::surprise(sim::Seat seat, std::vector<sim::Command> commands) {
  for (sim::Command& command : commands) surprises_.push_back({seat, std::move(command)});
}

void PredictionRig::confirm() {
  ConfirmedStep step{.turn = ++turn_, .running = !paused, .seat = 0, .schedule = schedule(), .cost = tick_cost};
  if (!paused) {
    std::vector<sim::SeatCommand>& commands = step.commands.emplace(std::exchange(surprises_, {}));
    for (; !sent_.empty() && sent_.begin()->first <= turn_; sent_.erase(sent_.begin())) {
      std::ranges::copy(sent_.begin()->second.commands, std::back_inserter(commands));
      done_ = sent_.begin()->second.serial;
    }
    sim::SerialExecutor executor;
    simulation_.step(commands, executor);
    step.world = confirmed_ = std::make_shared<const sim::World>(simulation_.world());
  }
  step.tick = confirmed_->tick();
  step.orders_done = done_;
  predictor.take(std::move(step));
  advance();
}

void PredictionRig::wait_until(net::Time time) {
  while (predictor.deadline() <= time) {
    now_ = predictor.deadline();
    advance();
  }
  now_ = time;
}

void PredictionRig::advance() {
  if (predictor.advance(now_) && on_frame) on_frame(*predictor.frame());
}

}  // namespace muster::app::test
