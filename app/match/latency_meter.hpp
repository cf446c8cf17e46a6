#pragma once

#include <chrono>
#include <map>
#include <optional>

#include "app/match/summary.hpp"

namespace muster::app {

/// Percentiles of any number of samples, to a tenth of a millisecond.
class LatencyMeter {
 public:
  void add(std::chrono::nanoseconds sample);
  /// Absent if there are no samples.
  std::optional<Latency> result() const;

 private:
  using Bucket = std::chrono::duration<sim::i64, std::ratio<1, 10'000>>;

  double percentile_ms(sim::u64 percent) const;

  std::map<Bucket, sim::u64> counts_;
  sim::u64 total_ = 0;
};

}  // namespace muster::app
