#include "app/editor/model/wet_paint.hpp"

namespace muster::app::editor {

WetPaint::WetPaint(const TileRect& bounds)
    : bounds_(bounds),
      blocks_across_(sim::divide_rounding_up(bounds.width(), side)),
      blocks_(static_cast<std::size_t>(blocks_across_) * sim::divide_rounding_up(bounds.height(), side)) {}

void WetPaint::set(Tile tile, sim::Terrain terrain) {
  std::unique_ptr<Block>& block = blocks_[tile.y / side * blocks_across_ + tile.x / side];
  if (!block) block = std::make_unique<Block>();
  (*block)[tile.y % side][tile.x % side] = terrain;
}

std::optional<sim::Terrain> WetPaint::at(Tile tile) const {
  if (!bounds_.contains(tile)) return std::nullopt;
  const std::unique_ptr<Block>& block = blocks_[tile.y / side * blocks_across_ + tile.x / side];
  return block ? (*block)[tile.y % side][tile.x % side] : std::nullopt;
}

std::vector<Run> WetPaint::runs() const {
  std::vector<Run> runs;
  for (i32 index = 0; index < std::ssize(blocks_); ++index) {
    if (!blocks_[index]) continue;
    const Tile corner{index % blocks_across_ * side, index / blocks_across_ * side};
    TileRect::square({}, side).for_each([&](Tile within) {
      const auto& row = (*blocks_[index])[within.y];
      if (!row[within.x]) return;
      if (within.x == 0 || row[within.x - 1] != row[within.x]) runs.push_back({corner + within, 0, *row[within.x]});
      ++runs.back().length;
    });
  }
  return runs;
}

}  // namespace muster::app::editor
