#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <thread>

#include "app/match/match.hpp"
#include "app/prediction/briefing.hpp"

namespace muster::app {

/// Drives a `Predictor` by the real clock, on a thread of its own, so that the match never waits for it. Any thread may
/// call it.
class PredictionThread {
 public:
  /// Gets the serial of the last orders in each new frame, on the prediction's thread.
  using Shown = std::function<void(sim::u64 orders)>;

  PredictionThread(std::optional<sim::Tick> last_tick, Shown shown);
  ~PredictionThread() { stop(); }

  void brief(Briefing briefing);
  /// For good. Returns when the thread has ended.
  void stop();

  bool wants_world(const ConfirmedStep& step) const;
  /// Without a world while the confirmed one is to be shown.
  Frame frame() const;
  PredictionStatus status() const;

 private:
  void run(std::optional<sim::Tick> last_tick);
  void predict(std::optional<sim::Tick> last_tick);

  Shown shown_;
  mutable std::mutex mutex_;
  std::condition_variable briefed_;
  std::vector<Briefing> briefings_;
  bool stopping_ = false;
  bool willing_ = true;
  Frame frame_;
  PredictionStatus status_;
  std::thread thread_;
};

}  // namespace muster::app
