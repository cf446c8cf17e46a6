#include "app/editor/model/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "render/geometry.hpp"
#include "sim/math/random.hpp"

namespace muster::app::editor {
namespace {

using render::Point;

/// From -1 to 1 each way within `area`.
Point from_middle(const TileRect& area, Tile tile) {
  return render::to_rect(area).fraction_of(Point{tile.x, tile.y} + 0.5F) * 2.0F - 1.0F;
}

/// From 0 to 1, with bumps `size` tiles wide. It is fixed to the map, so a stroke's edge wanders.
float bumps_at(Tile tile, float size) {
  const Point place = Point{tile.x, tile.y} / size;
  const glm::ivec2 cell{glm::floor(place)};
  const Point within = glm::smoothstep(0.0F, 1.0F, glm::fract(place));
  const auto corner = [&](i32 x, i32 y) {
    return static_cast<float>(sim::scramble(static_cast<u32>((cell.y + y) * 4099 + cell.x + x)) % 256) / 255;
  };
  return std::lerp(std::lerp(corner(0, 0), corner(1, 0), within.x), std::lerp(corner(0, 1), corner(1, 1), within.x),
                   within.y);
}

bool brush_covers(const Brush& brush, const TileRect& square, Tile tile) {
  const Point off = glm::abs(from_middle(square, tile));
  const auto size = static_cast<float>(brush.size);
  switch (brush.shape) {
    // A little short of the edge, or a brush of three would be square.
    case BrushShape::round: return glm::length(off) <= 1 - 0.2F / size;
    case BrushShape::diamond: return off.x + off.y <= 1.001F;
    case BrushShape::ragged:
      return glm::length(off) <=
             0.35F + 0.75F * bumps_at(tile, 2 + size * 0.4F) + 0.4F * bumps_at(tile, 1.5F + size / 9);
    case BrushShape::square: break;
  }
  return square.contains(tile);
}

bool ellipse_covers(const TileRect& area, Tile tile) {
  return !area.empty() && glm::length(from_middle(area, tile)) <= 1;
}

}  // namespace

void along_line(Tile from, Tile to, i32 step, const VisitTile& visit) {
  const Tile way = to - from;
  const i32 steps = std::max(sim::divide_rounding_up(std::max(std::abs(way.x), std::abs(way.y)), step), 1);
  for (i32 done = way == Tile{} ? 1 : 0; done <= steps; ++done) {
    const glm::ivec2 gone{glm::round(Point{way.x, way.y} * static_cast<float>(done) / static_cast<float>(steps))};
    visit(from + Tile{gone.x, gone.y});
  }
}

void under_brush(const Brush& brush, Tile from, Tile to, const VisitTile& visit) {
  const bool has_corners = brush.shape == BrushShape::square || brush.shape == BrushShape::diamond;
  along_line(from, to, has_corners ? 1 : 1 + brush.size / 8, [&](Tile top_left) {
    const TileRect square = TileRect::square(top_left, brush.size);
    square.grown(brush.shape == BrushShape::ragged ? 1 + brush.size / 4 : 0).for_each([&](Tile tile) {
      if (brush_covers(brush, square, tile)) visit(tile);
    });
  });
}

void in_rectangle(const TileRect& area, std::optional<i32> thickness, const VisitTile& visit) {
  const TileRect hole = thickness ? area.grown(-*thickness) : TileRect{};
  area.for_each([&](Tile tile) {
    if (!hole.contains(tile)) visit(tile);
  });
}

void in_ellipse(const TileRect& area, std::optional<i32> thickness, const VisitTile& visit) {
  const TileRect hole = thickness ? area.grown(-*thickness) : TileRect{};
  area.for_each([&](Tile tile) {
    if (ellipse_covers(area, tile) && !ellipse_covers(hole, tile)) visit(tile);
  });
}

void in_region(const sim::Map& map, Tile seed, const TileRect& limit, const VisitTile& visit) {
  const TileRect area = limit.clipped_to(map.bounds());
  if (!area.contains(seed)) return;
  std::vector<bool> met(map.terrain.size());
  std::vector<Tile> waiting;
  const auto meet = [&](Tile tile) {
    if (!area.contains(tile) || map.at(tile) != map.at(seed) || met[tile.y * map.width + tile.x]) return;
    met[tile.y * map.width + tile.x] = true;
    waiting.push_back(tile);
  };
  for (meet(seed); !waiting.empty();) {
    const Tile tile = waiting.back();
    waiting.pop_back();
    visit(tile);
    for (const Tile step : {Tile{0, 1}, Tile{0, -1}, Tile{1, 0}, Tile{-1, 0}}) meet(tile + step);
  }
}

}  // namespace muster::app::editor
