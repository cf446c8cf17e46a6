#pragma once

#include <span>

#include "app/match/match.hpp"
#include "sim/simulation.hpp"

namespace muster::app {

/// Keeps a moving mean of the time that each phase of a tick takes.
class PhaseTimer final : public sim::PhaseObserver {
 public:
  void begin_tick() {
    next_ = 0;
    began_ = Clock::now();
  }

  void phase_ended(std::string_view name) override {
    constexpr float weight = 1.0F / 16;
    const Clock::time_point now = Clock::now();
    const float sample = std::chrono::duration<float, std::milli>(now - began_).count();
    if (next_ == phases_.size()) phases_.push_back({name, sample});
    float& mean = phases_[next_++].milliseconds;
    mean += (sample - mean) * weight;
    began_ = now;
  }

  std::span<const PhaseTime> phases() const { return phases_; }

 private:
  std::vector<PhaseTime> phases_;
  std::size_t next_ = 0;
  Clock::time_point began_;
};

}  // namespace muster::app
