#include "app/match/latency_meter.hpp"

namespace muster::app {

void LatencyMeter::add(std::chrono::nanoseconds sample) {
  ++counts_[std::chrono::round<Bucket>(sample)];
  ++total_;
}

std::optional<Latency> LatencyMeter::result() const {
  if (total_ == 0) return std::nullopt;
  return Latency{percentile_ms(50), percentile_ms(99)};
}

double LatencyMeter::percentile_ms(sim::u64 percent) const {
  auto bucket = counts_.begin();
  for (sim::u64 counted = bucket->second; counted * 100 < total_ * percent; counted += bucket->second) ++bucket;
  return std::chrono::duration<double, std::milli>(bucket->first).count();
}

}  // namespace muster::app
