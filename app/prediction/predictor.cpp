#include "app/prediction/predictor.hpp"

#include <algorithm>
#include <utility>

namespace muster::app {
namespace {

/// At high speeds, `Predictor::carry_on` would be many ticks to rebuild.
constexpr sim::i64 most_ticks_carried_on = 8;
/// How long the last ticks of a stall take, in halves of the interval, from the very last one back.
constexpr std::array settling_halves{5, 3};

}  // namespace

void Predictor::take(Briefing briefing) {
  std::visit([this](auto& kind) { learn(std::move(kind)); }, briefing);
}

bool Predictor::advance(net::Time now) {
  deadline_ = net::never;
  const bool guesses = may_guess();
  // The confirmed world takes over once it has caught up, so that time never runs backward.
  if (!guesses && frame_ && confirmed_->tick() > composer_->tick()) stop_showing();

  bool due = false;
  if (guesses && (frame_ || running_)) {
    const std::optional<sim::Tick> tick = tick_to_show(now);
    due = tick.has_value();
    if (due) guess_to(*tick);
  } else if (frame_) {
    due = frame_->confirmed != confirmed_ && now >= frame_->ends;
  }
  if (due) show(now);
  if (frame_ && frame_->ends > now) deadline_ = std::min(deadline_, frame_->ends);
  return due;
}

void Predictor::note_cost(net::Duration cost) {
  constexpr float weight = 1.0F / 16;
  cost_ms_ += (std::chrono::duration<float, std::milli>(cost).count() - cost_ms_) * weight;
  allowance_.note_guess(cost / (std::exchange(steps_of_frame_, 0) + 1));
}

PredictionStatus Predictor::status() const {
  using enum PredictionStatus::State;
  PredictionStatus status{.tally = tally_};
  if (!on_) {
    status.state = off;
  } else if (schedule_) {
    status.state = allowance_.ticks() == 0 ? too_costly : is_shortened() ? shortened : ahead;
  }
  if (!frame_) return status;
  status.depth = frame_->shown->tick() - frame_->confirmed->tick();
  status.cost_ms = cost_ms_;
  return status;
}

void Predictor::learn(sim::Simulation twin) {
  stop_showing();
  confirmed_.reset();
  guess_.emplace(std::move(twin));
}

void Predictor::learn(const ConfirmedStep& step) {
  if (guess_) guess_->confirm(step);
  if (step.commands || step.world) {
    const bool follows = step.world && confirmed_ && step.tick == confirmed_->tick() + 1;
    if (!follows) stop_showing();
    confirmed_ = step.world;
  }
  if (composer_ && step.seat != composer_->seat()) stop_showing();
  seat_ = step.seat;
  schedule_ = step.can_be_predicted() ? step.schedule : std::nullopt;
  running_ = step.running;
  if (step.commands && schedule_) allowance_.note_tick(step.cost, schedule_->interval);
}

void Predictor::learn(SentOrders orders) {
  if (schedule_ && orders.schedule && orders.schedule->interval == schedule_->interval) schedule_ = orders.schedule;
  if (guess_) guess_->expect(std::move(orders));
}

void Predictor::stop_showing() {
  composer_.reset();
  frame_.reset();
}

bool Predictor::may_guess() const {
  return is_willing() && guess_ && schedule_ && confirmed_ && confirmed_->setup == guess_->world().setup &&
         !confirmed_->over();
}

net::Duration Predictor::lead() const {
  return std::min<net::Duration>(schedule_->delay, schedule_->interval * allowance_.ticks());
}

net::Time Predictor::time_of(sim::Tick tick) const {
  const net::Time sealed = schedule_->seal_due + schedule_->interval * (tick - guess_->tick_of(schedule_->next_turn));
  return sealed + schedule_->delay - lead();
}

sim::Tick Predictor::furthest_tick() const {
  const net::Duration interval = schedule_->interval;
  const net::Duration carried = std::clamp<net::Duration>(carry_on, 3 * interval, most_ticks_carried_on * interval);
  return confirmed_->tick() + static_cast<sim::Tick>((lead() + carried) / interval);
}

std::optional<sim::Tick> Predictor::tick_to_show(net::Time now) {
  const sim::Tick least = std::max(confirmed_->tick(), composer_ ? composer_->tick() : 0);
  const sim::Tick most =
      std::max(least, running_ ? std::min(furthest_tick(), last_tick_.value_or(furthest_tick())) : 0);
  std::optional<sim::Tick> tick;
  if (!frame_ || now >= frame_->ends) {
    const sim::i64 scheduled = least + (now - time_of(least)) / schedule_->interval;
    const sim::i64 next = composer_ ? composer_->tick() + 1 : 0;
    tick = static_cast<sim::Tick>(std::clamp<sim::i64>(std::max(scheduled, next), least, most));
    if (frame_ && tick == composer_->tick() && frame_->confirmed == confirmed_) tick.reset();
  }

  // New orders do not wait for their turn to be sealed.
  const std::optional<sim::Tick> due = guess_->due_after(frame_ ? frame_->orders : 0);
  if (!due || *due > (is_shortened() ? least : most)) return tick;
  if (!tick && now < rests_until_) {
    deadline_ = rests_until_;
    return tick;
  }
  rests_until_ = now + schedule_->interval / 3;
  return std::max(tick.value_or(least), *due);
}

// A prediction that has got ahead of its schedule slows down until that has caught up.
net::Time Predictor::end_of(sim::Tick tick, net::Time now) const {
  const net::Duration half = schedule_->interval / 2;
  const net::Time latest = std::max(now, frame_ ? frame_->ends : time_of(tick)) + 3 * half;
  const net::Time end = std::clamp(time_of(tick + 1), now + half, latest);
  const sim::Tick left = furthest_tick() - std::min(tick, furthest_tick());
  return left < settling_halves.size() ? std::max(end, now + settling_halves[left] * half) : end;
}

void Predictor::guess_to(sim::Tick tick) {
  if (!composer_) composer_.emplace(*confirmed_, *seat_);
  const sim::u64 steps_before = tally_.steps;
  if (!frame_ || !guess_->holds()) {
    ++tally_.rebuilds;
    guess_->rebuild(*confirmed_);
    tally_.steps += guess_->run_to(composer_->tick());
    if (guess_->world().tick() == composer_->tick()) composer_->correct(guess_->world(), tally_);
  }
  tally_.steps += guess_->run_to(tick);
  steps_of_frame_ = static_cast<sim::u32>(tally_.steps - steps_before);
}

void Predictor::show(net::Time now) {
  const sim::Tick tick = guess_->world().tick();
  PredictedFrame next = frame_.value_or(PredictedFrame{});
  const sim::Fixed played = now >= next.ends
                                ? sim::Fixed::whole(1)
                                : sim::Fixed::ratio((now - next.begins).count(), (next.ends - next.begins).count());
  if (!frame_ || tick > composer_->tick()) {
    next.begins = now;
    next.ends = end_of(tick, now);
  }
  std::shared_ptr<sim::World> shown = worlds_.take();
  composer_->compose(*shown, *confirmed_, guess_->world(), played);
  next.confirmed = confirmed_;
  next.shown = std::move(shown);
  if (may_guess()) next.orders = guess_->orders_included();
  frame_ = std::move(next);

  ++tally_.frames;
  tally_.depths += tick - confirmed_->tick();
}

}  // namespace muster::app
