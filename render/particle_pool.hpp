#pragma once

#include <algorithm>
#include <limits>

#include "render/sprite.hpp"

namespace muster::render {

/// Sprites that play to their end, in memory that is set aside once. When it is full, new ones are dropped.
class ParticlePool {
 public:
  explicit ParticlePool(std::size_t capacity) : capacity_(capacity) { live_.reserve(capacity); }

  /// Oldest first.
  const Sprites& live() const { return live_; }
  std::size_t room() const { return capacity_ - live_.size(); }
  float free_share() const { return static_cast<float>(room()) / static_cast<float>(capacity_); }

  void add(const Sprite& particle) {
    if (room() == 0) return;
    live_.push_back(particle);
    first_end_ = std::min(first_end_, end_of(particle));
  }
  void expire(float now) {
    // The shader hides those that have ended, so they may wait to be swept out together.
    if (now < first_end_ + ticks_between_sweeps) return;
    std::erase_if(live_, [&](const Sprite& particle) { return now > end_of(particle); });
    first_end_ = std::numeric_limits<float>::max();
    for (const Sprite& particle : live_) first_end_ = std::min(first_end_, end_of(particle));
  }
  void clear() { live_.clear(); }

 private:
  static constexpr float ticks_between_sweeps = 3;

  static float end_of(const Sprite& particle) { return particle.begins + particle.lasts; }

  std::size_t capacity_;
  float first_end_ = std::numeric_limits<float>::max();
  Sprites live_;
};

}  // namespace muster::render
