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
  TextureArea minimap() const;
  TextureArea portrait(sim::TypeId type, sim::Seat seat);
  TextureArea symbol(std::string_view name) const;
  /// With the minimap and the painting of terrain.
  DrawCost last_frame_cost() const { return last_frame_cost_; }

 private:
  /// What is made anew for another map.
  struct Land {
    Land(std::shared_ptr<const sim::Map> shown, DrawCost& cost);

    std::shared_ptr<const sim::Map> map;
    TerrainPass terrain;
    Viewport whole;
    Canvas minimap;
    std::optional<sim::Tick> minimap_tick;
    std::optional<sim::Seat> minimap_seat;
  };

  void upload_scene(const sim::PlayerView& view, const Framing& framing);
  void upload_effects(const sim::PlayerView& view, const Viewport& viewport);
  void draw_minimap(const sim::PlayerView& view);

  const SpritePass* sprites_;
  Kit kit_;
  DrawCost cost_;
  DrawCost last_frame_cost_;
  std::unique_ptr<Land> land_;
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

  Canvas portraits_;
  std::vector<std::pair<sim::TypeId, sim::Seat>> portrayed_;
};

}  // namespace muster::render
