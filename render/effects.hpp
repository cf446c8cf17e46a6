#pragma once

#include "render/debris.hpp"
#include "render/scene.hpp"

namespace muster::render {

/// Flashes, shots, explosions and what they leave behind. Each particle is a sprite that the shader plays to its end.
class Effects {
 public:
  static constexpr std::size_t max_flames = 3000;
  static constexpr std::size_t max_puffs = 1200;
  static constexpr std::size_t max_shots = 1500;

  /// `kit` must outlive it.
  explicit Effects(const Kit& kit) : kit_(&kit), debris_(kit) {}

  /// Starts the effects of those events that are news to the player. If there are too many, it shows a fair sample.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport);
  /// Adds the shots in flight and what is still playing.
  void append_to(Sprites& sprites, const sim::PlayerView& view, const Viewport& viewport, const Rect& area) const;
  const Debris& debris() const { return debris_; }

 private:
  void forget_what_is_past(const sim::PlayerView& view);
  void show_near(const sim::PlayerView& view, const sim::Event& event);
  void show_far(const sim::Event& event, float point);
  void fire(const sim::Event& event, const sim::EntityType& shooter);
  /// Smoke along the path of a shot, which appears as the shot passes.
  void trail(const sim::Event& event, const sim::Weapon& weapon);
  void strike(const sim::Map& map, Point at, const sim::Weapon& weapon);
  void destroy(const sim::EntityType& type, Point at, Colour team);
  void explode(Point at, float radius, float delay = 0);
  void throw_sparks(Point at, i32 count, float reach, Colour colour);
  /// A particle that starts now and drifts by `travel`.
  Sprite burst(Picture picture, Point at, Point travel, float radius, float ticks, Colour tint);
  void add_shot(Sprites& sprites, const sim::ShotView& shot, const sim::Weapon& weapon) const;
  /// From 0 to 1.
  float any_share() { return static_cast<float>(random_.below(1U << 16U)) / (1U << 16U); }
  sim::Angle any_heading() { return {static_cast<u16>(random_.next())}; }
  Point any_offset(float reach) { return direction_of(any_heading()) * reach * (0.4F + 0.6F * any_share()); }

  const Kit* kit_;
  /// Its own, so that no effect can touch the match.
  sim::Random random_{1};
  float now_ = 0;
  std::optional<sim::Seat> seat_;
  std::vector<const sim::Event*> in_view_;
  Debris debris_;
  ParticlePool smoke_{max_puffs};
  ParticlePool flames_{max_flames};
};

}  // namespace muster::render
