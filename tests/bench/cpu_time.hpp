#pragma once

#include <ctime>

namespace muster::sim {

double cpu_us_of(auto&& work) {
  const auto now = [] {
    timespec time{};
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return static_cast<double>(time.tv_sec) * 1e6 + static_cast<double>(time.tv_nsec) / 1e3;
  };
  const double before = now();
  work();
  return now() - before;
}

}  // namespace muster::sim
