#pragma once

#include <functional>

#include "app/editor/model/patch.hpp"

// Sets of tiles. A tile may be visited twice, and may be off the map.
namespace muster::app::editor {

using VisitTile = std::function<void(Tile)>;

enum class BrushShape : u8 { round, ragged, square, diamond };
inline constexpr i32 brush_shapes = 4;
inline constexpr i32 max_brush_size = 48;

struct Brush {
  BrushShape shape = BrushShape::round;
  /// Across, in tiles.
  i32 size = 6;

  friend bool operator==(const Brush&, const Brush&) = default;
};

/// `step` tiles apart at most, with both ends.
void along_line(Tile from, Tile to, i32 step, const VisitTile& visit);
/// `from` and `to` are where the brush's top left tile goes.
void under_brush(const Brush& brush, Tile from, Tile to, const VisitTile& visit);
// Without `thickness`, these are filled.
void in_rectangle(const TileRect& area, std::optional<i32> thickness, const VisitTile& visit);
void in_ellipse(const TileRect& area, std::optional<i32> thickness, const VisitTile& visit);
/// Those within `limit` that tiles of the same terrain join to `seed`.
void in_region(const sim::Map& map, Tile seed, const TileRect& limit, const VisitTile& visit);

}  // namespace muster::app::editor
