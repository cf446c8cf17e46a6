#pragma once

#include "render/kit.hpp"
#include "render/particle_pool.hpp"
#include "sim/math/random.hpp"

namespace muster::render {

/// What a match leaves on the ground: tracks, scorch marks, wrecks and rubble. The more there is, the sooner it goes.
class Debris {
 public:
  /// `kit` must outlive it.
  explicit Debris(const Kit& kit) : kit_(&kit) {}

  void clear();
  /// What is added from now on begins at `now`.
  void advance(float now);

  /// Behind the ground units that move in `area`.
  void add_tracks(const sim::PlayerView& view, const Rect& area);
  void add_scorch(const sim::Map& map, Point at, float radius);
  void add_wreck(const sim::PlayerView& view, const sim::Event& death);

  /// Adds what lies in `area`, as lit through the fog.
  void append_to(Sprites& sprites, const sim::PlayerView& view, const Rect& area) const;

 private:
  void leave(ParticlePool& pool, Sprite sprite, float seconds) const;
  sim::Angle any_heading() { return {static_cast<u16>(random_.next())}; }

  const Kit* kit_;
  sim::Random random_{2};
  float now_ = 0;
  ParticlePool tracks_{1000};
  ParticlePool scorches_{600};
  ParticlePool wrecks_{900};
};

}  // namespace muster::render
