#pragma once

#include "render/fog.hpp"
#include "render/terrain_painter.hpp"

namespace muster::render {

/// Draws the land under its fog. Square pages of it are painted when they come into view, at the scale in use, and
/// kept in one texture, so a frame costs two texture reads a pixel. A coarser page stands in for one not yet painted.
class TerrainPass {
 public:
  enum class Patience : u8 {
    few_pages,  ///< keeps the frame short
    all_pages,
  };

  /// `map` must outlive it.
  TerrainPass(const sim::Map& map, DrawCost& cost);

  void update_fog(const sim::PlayerView& view);
  /// Call when the map has changed within `area`. Only that part of a page is painted again, when it is next shown.
  void refresh(const sim::TileRect& area);
  /// Paints what `viewport` lacks, on a screen `pixels` wide. Afterwards nothing is being drawn to.
  void prepare(const Viewport& viewport, i32 pixels, Patience patience);
  /// `viewport` is the one last prepared. `now` is in ticks, and moves the water.
  void draw(const Viewport& viewport, float now) const;

 private:
  /// Each level's pages are twice as wide as the last's, and `at` counts them from the top left.
  struct Page {
    i32 level = -1;
    sim::Tile at;

    Rect area() const;
    Page parent() const { return {level + 1, {at.x / 2, at.y / 2}}; }
    friend bool operator==(const Page&, const Page&) = default;
  };
  struct Slot {
    Page page;
    u64 last_use = 0;
    bool has_waves = false;
    /// The pixels that must be painted before it is shown.
    sim::TileRect stale;
  };
  struct Patch {
    Rect area;
    Rect source;
  };

  struct Surface {
    Program program;
    Quads quads;
    std::vector<Patch> patches;
  };

  sim::TileRect pages_over(const Rect& area, i32 level) const;
  i32 level_for(const Viewport& viewport, i32 pixels) const;
  std::optional<i32> slot_of(const Page& page) const;
  std::optional<i32> use_slot_of(const Page& page);
  /// Gives it a slot, and leaves the painting to `prepare`.
  void commission(const Page& page);
  void commission_a_few(std::span<const Page> missing, i32 budget);
  void paint_stale(i32 index);
  void add_patch(const Page& page);

  const sim::Map* map_;
  Rect extent_;
  /// Its one page holds the whole map, and keeps the first slot.
  i32 top_level_ = 0;
  TerrainPainter painter_;
  Canvas pages_;
  std::vector<Slot> slots_;
  u64 uses_ = 1;
  FogLight fog_;
  Texture fog_texture_;
  std::vector<TerrainPainter::Job> jobs_;
  /// Water costs more to draw, so pages without it have a shader of their own.
  Surface still_;
  Surface waving_;
};

}  // namespace muster::render
