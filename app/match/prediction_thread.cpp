#include "app/match/prediction_thread.hpp"

#include "app/prediction/predictor.hpp"
#include "net/transport/session_runner.hpp"

namespace muster::app {
namespace {

Clock::time_point on_clock(net::Time time) { return Clock::time_point{time.time_since_epoch()}; }

Frame frame_of(const std::optional<PredictedFrame>& frame) {
  if (!frame) return {};
  return {frame->confirmed, on_clock(frame->begins), frame->ends - frame->begins, frame->shown};
}

}  // namespace

PredictionThread::PredictionThread(std::optional<sim::Tick> last_tick, Shown shown)
    : shown_(std::move(shown)), thread_([this, last_tick] { run(last_tick); }) {}

void PredictionThread::brief(Briefing briefing) {
  {
    const std::scoped_lock lock(mutex_);
    if (!stopping_) briefings_.push_back(std::move(briefing));
  }
  briefed_.notify_one();
}

void PredictionThread::stop() {
  {
    const std::scoped_lock lock(mutex_);
    stopping_ = true;
  }
  briefed_.notify_one();
  if (thread_.joinable()) thread_.join();
}

bool PredictionThread::wants_world(const ConfirmedStep& step) const {
  const std::scoped_lock lock(mutex_);
  return frame_.world || (willing_ && step.can_be_predicted());
}

Frame PredictionThread::frame() const {
  const std::scoped_lock lock(mutex_);
  return frame_;
}

PredictionStatus PredictionThread::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void PredictionThread::run(std::optional<sim::Tick> last_tick) {
  try {
    predict(last_tick);
  } catch (const std::bad_alloc&) {
    const std::scoped_lock lock(mutex_);
    status_.state = PredictionStatus::State::too_costly;
  }
  const std::scoped_lock lock(mutex_);
  stopping_ = true;
  willing_ = false;
  frame_ = {};
}

void PredictionThread::predict(std::optional<sim::Tick> last_tick) {
  Predictor predictor(last_tick);
  std::vector<Briefing> briefings;
  const auto is_wanted = [this] { return stopping_ || !briefings_.empty(); };
  std::unique_lock lock(mutex_);
  while (!stopping_) {
    briefings.swap(briefings_);
    lock.unlock();
    for (Briefing& briefing : briefings) predictor.take(std::move(briefing));
    briefings.clear();
    const net::Time began = net::SessionRunner::now();
    const bool made = predictor.advance(began);
    if (made) predictor.note_cost(net::SessionRunner::now() - began);
    Frame frame = frame_of(predictor.frame());

    lock.lock();
    std::swap(frame_, frame);
    status_ = predictor.status();
    willing_ = predictor.is_willing();
    lock.unlock();
    if (made) shown_(predictor.frame()->orders);
    frame = {};

    lock.lock();
    if (predictor.deadline() == net::never) {
      briefed_.wait(lock, is_wanted);
    } else {
      briefed_.wait_until(lock, on_clock(predictor.deadline()), is_wanted);
    }
  }
}

}  // namespace muster::app
