#pragma once

#include <chrono>
#include <cstdint>
#include <string>

namespace muster::app {

/// A line on standard error that counts up to `total` and then vanishes. Only a terminal gets it.
class Progress {
 public:
  Progress(std::string label, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  /// Cheap enough to call for every step.
  void show(std::uint64_t done);

 private:
  std::string label_;
  std::uint64_t total_;
  bool on_terminal_;
  std::size_t shown_length_ = 0;
  std::chrono::steady_clock::time_point next_update_;
};

}  // namespace muster::app
