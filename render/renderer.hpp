#pragma once

#include "render/effects.hpp"
#include "render/land.hpp"
#include "render/portraits.hpp"

namespace muster::render {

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

/// Draws one match as one player sees it. From one view to the next the tick may jump either way, and the seat and the
/// map may change.
class Renderer {
 public:
  /// `sprites` must outlive it.
  Renderer(const SpritePass& sprites, const sim::Setup& setup);
  Renderer(const Renderer&) = delete;

  /// Call with each new state of the world, and the events since the last one.
  void observe(const sim::PlayerView& view, std::span<const sim::Event> events, const Viewport& viewport);
  /// Draws to the screen. `marks` go on top of everything, and may change every frame.
  void draw(const sim::PlayerView& view, const Framing& framing, const Sprites& marks);

  const Atlas& atlas() const { return sprites_->atlas(); }
  const Look& look(sim::TypeId type) const { return kit_.looks[type]; }
  /// The whole map, a few times a second.
  TextureArea minimap() const { return land_->minimap_area(); }
  TextureArea portrait(sim::TypeId type, sim::Seat seat) { return portraits_.of(type, seat); }
  TextureArea symbol(std::string_view name) const { return sprites_->symbol(name); }
  /// With the minimap and the painting of terrain.
  DrawCost last_frame_cost() const { return last_frame_cost_; }

 private:
  void upload_scene(const sim::PlayerView& view, const Framing& framing);
  void upload_effects(const sim::PlayerView& view, const Viewport& viewport);
  void draw_minimap(const sim::PlayerView& view);

  const SpritePass* sprites_;
  Kit kit_;
  DrawCost cost_;
  DrawCost last_frame_cost_;
  std::shared_ptr<const sim::Map> map_;
  std::optional<Land> land_;
  std::optional<sim::Tick> minimap_tick_;
  std::optional<sim::Seat> minimap_seat_;
  Scene scene_{kit_};
  Scene minimap_scene_{kit_};
  Effects effects_{kit_};
  u64 selection_revision_ = 0;
  bool effects_outdated_ = true;

  /// On their way to a batch.
  Sprites staged_;
  SpriteBatch debris_batch_{cost_};
  SpriteBatch scene_batch_{cost_};
  SpriteBatch effects_batch_{cost_};
  SpriteBatch scratch_batch_{cost_};

  Portraits portraits_{*sprites_, kit_, cost_};
};

}  // namespace muster::render
