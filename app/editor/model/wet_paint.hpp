#pragma once

#include <array>
#include <memory>

#include "app/editor/model/patch.hpp"

namespace muster::app::editor {

/// Terrain that is yet to go on a map. It takes memory and time only where there is some.
class WetPaint {
 public:
  explicit WetPaint(const TileRect& bounds);

  /// `tile` is on the map.
  void set(Tile tile, sim::Terrain terrain);
  /// `tile` may be anywhere.
  std::optional<sim::Terrain> at(Tile tile) const;
  std::vector<Run> runs() const;

 private:
  static constexpr i32 side = 32;
  using Block = std::array<std::array<std::optional<sim::Terrain>, side>, side>;

  TileRect bounds_;
  i32 blocks_across_;
  std::vector<std::unique_ptr<Block>> blocks_;
};

}  // namespace muster::app::editor
