#pragma once

#include <atomic>
#include <memory>
#include <vector>

#include "sim/state/world.hpp"

namespace muster::app {

/// Worlds for one thread to fill and others to read. One that nobody holds any more is used again, with its memory.
class WorldPool {
 public:
  std::shared_ptr<sim::World> take() {
    for (const std::shared_ptr<sim::World>& world : worlds_) {
      if (world.use_count() > 1) continue;
      // `use_count` is a relaxed load. The fence puts our writes after the reads of whoever let go last.
      std::atomic_thread_fence(std::memory_order_acquire);
      return world;
    }
    auto world = std::make_shared<sim::World>();
    if (worlds_.size() < most_kept) worlds_.push_back(world);
    return world;
  }

 private:
  /// The one being written, the latest, and two each for the window and the prediction. Any more are made for one use.
  static constexpr std::size_t most_kept = 6;

  std::vector<std::shared_ptr<sim::World>> worlds_;
};

}  // namespace muster::app
