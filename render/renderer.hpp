#pragma once

#include "render/effects.hpp"
#include "render/sprite_pass.hpp"
#include "render/terrain_pass.hpp"

namespace muster::render {

/// A part of a texture, for the interface to draw. `area` is in fractions, from its top left to its bottom right.
struct TextureArea {
  u32 texture = 0;
  Rect area;
};

/// What one frame shows, besides the world.
struct Framing {
  Viewport viewport;
  PixelSize screen{};
  /// How far the frame is from the previous tick (0) to that of the view (1). Beyond 1, only effects play on.
  float blend = 1;
  std::span<const sim::EntityId> selected;
  /// Changes whenever `selected` does.
  u64 selection_revision = 0;
  TerrainPass::Patience patience = TerrainPass::Patience::few_pages;
};

/// Draws one match as one player sees it.
class Renderer {
 public:
  /// `sprites` and `setup` must outlive it.
  Renderer(const SpritePass& sprites, const sim::Setup& setup);

  /// Call with each new state of the world, and the events since the last one.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport);
  /// Draws to the screen. `marks` go on top of everything, and may change every frame.
  void draw(const sim::PlayerView& view, const Framing& framing, const Sprites& marks);

  const Atlas& atlas() const { return sprites_->atlas(); }
  const Look& look(sim::TypeId type) const { return scene_.looks()[type]; }
  /// The whole map, a few times a second.
  TextureArea minimap() const;
  TextureArea portrait(sim::TypeId type, sim::Seat seat);
  TextureArea symbol(std::string_view name) const;
  DrawCost last_frame_cost() const { return last_frame_cost_; }

 private:
  void rebuild(const sim::PlayerView& view, const Framing& framing);
  void draw_minimap(const sim::PlayerView& view);

  const SpritePass* sprites_;
  const sim::Setup* setup_;
  DrawCost cost_;
  DrawCost last_frame_cost_;
  TerrainPass terrain_;
  Scene scene_;
  Effects effects_;
  /// By `Layer`.
  std::vector<SpriteBatch> layers_;
  SpriteBatch scratch_;
  /// The selection's revision when the scene was built; absent once the world has changed.
  std::optional<u64> built_for_;

  Viewport minimap_viewport_;
  Scene minimap_scene_;
  Canvas minimap_;
  std::optional<sim::Tick> minimap_tick_;
  Canvas portraits_;
  std::vector<std::pair<sim::TypeId, sim::Seat>> portrayed_;
};

}  // namespace muster::render
