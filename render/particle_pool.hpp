#pragma once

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
    if (room() > 0) live_.push_back(particle);
  }
  void expire(float now) {
    std::erase_if(live_, [&](const Sprite& particle) { return now > particle.begins + particle.lasts; });
  }
  void clear() { live_.clear(); }

 private:
  std::size_t capacity_;
  Sprites live_;
};

}  // namespace muster::render
