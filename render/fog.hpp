#pragma once

#include <vector>

#include "render/colour.hpp"
#include "render/geometry.hpp"
#include "sim/player_view.hpp"

namespace muster::render {

/// What tints a sprite that stands in such fog, to match the land.
Colour light_of(sim::Visibility visibility);
/// `place` may be off the map.
Colour light_at(const sim::PlayerView& view, Point place);

/// How brightly each cell of fog is lit: eased in time and blurred in space, so that its edges are soft.
class FogLight {
 public:
  /// All is lit until the first update.
  explicit FogLight(const sim::Map& map);

  /// In cells.
  PixelSize size() const { return {cells_.right, cells_.bottom}; }
  /// From 0 to 255, row after row.
  const std::vector<u8>& light() const { return blurred_; }

  /// Catches up with `view`, and returns the cells that changed.
  sim::TileRect update(const sim::PlayerView& view);

 private:
  void blur_row(i32 y);

  sim::TileRect cells_;
  std::vector<u8> eased_;
  std::vector<u8> blurred_;
  std::vector<u16> columns_;
  std::optional<sim::Tick> tick_;
  std::optional<sim::Seat> seat_;
};

}  // namespace muster::render
