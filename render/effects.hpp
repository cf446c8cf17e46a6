#pragma once

#include "render/scene.hpp"
#include "sim/math/random.hpp"

namespace muster::render {

/// Flashes, shots, explosions and scorch marks. Each particle is a sprite that the shader plays to its end.
class Effects {
 public:
  static constexpr std::size_t max_particles = 3000;
  static constexpr std::size_t max_scorches = 400;

  explicit Effects(const Atlas& atlas);

  /// Starts the effects of those events that the player may learn of and that are in or near `viewport`.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport);
  /// Adds what is still playing, and the shots in flight.
  void add_to(Scene& scene, const sim::PlayerView& view, float zoom) const;

 private:
  void fire(const sim::Event& event, const sim::EntityType& shooter);
  void strike(const sim::Map& map, Point at, const sim::Weapon& weapon);
  void explode(Point at, float radius);
  void scorch(const sim::Map& map, Point at, float radius);
  /// A particle that starts now and drifts by `travel`.
  void burst(Picture picture, Point at, Point travel, float radius, float ticks, Colour tint);
  Sprite shot_sprite(const sim::ShotView& shot, const sim::Weapon& weapon, float zoom) const;
  sim::Angle any_heading() { return {static_cast<u16>(random_.next())}; }

  Picture glow_;
  Picture flash_;
  Picture fire_;
  Picture smoke_;
  Picture tracer_;
  Picture slash_;
  Picture ring_;
  /// Its own, so that no effect can touch the match.
  sim::Random random_{1};
  float now_ = 0;
  Sprites particles_;
  Sprites scorches_;
};

}  // namespace muster::render
