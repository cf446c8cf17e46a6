#pragma once

#include "render/land.hpp"
#include "render/portraits.hpp"

namespace muster::render {

/// Draws a map that is not being played, and that may change from one frame to the next.
class MapRenderer {
 public:
  /// `sprites` and `map` must outlive it.
  MapRenderer(const SpritePass& sprites, std::shared_ptr<const sim::Rules> rules, const sim::Map& map);
  MapRenderer(const MapRenderer&) = delete;

  /// Call when terrain or hazards have changed within `area`, or the map's size has.
  void refresh(const sim::TileRect& area);
  /// Draws to the screen, with `marks` on top. `now` is in ticks, and moves the water.
  void draw(const Viewport& viewport, PixelSize screen, TerrainPass::Patience patience, float now,
            const Sprites& marks);

  /// Adds an object or a base as it would stand on the map. A type that the rules lack gets a warning sign.
  void add_object(Sprites& sprites, const sim::MapObject& object, const Viewport& viewport,
                  Colour tint = colours::white) const;
  void add_base(Sprites& sprites, sim::Tile start, sim::Seat seat, const Viewport& viewport,
                Colour tint = colours::white) const;

  const Atlas& atlas() const { return sprites_->atlas(); }
  /// The terrain of the whole map, a few frames late. Call it once a frame.
  TextureArea minimap();
  TextureArea portrait(sim::TypeId type, sim::Seat seat) { return portraits_.of(type, seat); }
  TextureArea swatch(sim::Terrain kind) const;
  TextureArea symbol(std::string_view name) const { return sprites_->symbol(name); }

 private:
  void paint_swatches();

  const SpritePass* sprites_;
  std::shared_ptr<const sim::Rules> rules_;
  const sim::Map* map_;
  sim::TileRect bounds_;
  Kit kit_;
  DrawCost cost_;
  std::optional<Land> land_;
  bool minimap_outdated_ = true;
  i32 frames_to_minimap_ = 0;
  Portraits portraits_{*sprites_, kit_, cost_};
  Canvas swatches_;
  Sprites staged_;
  SpriteBatch batch_{cost_};
};

}  // namespace muster::render
