#pragma once

#include <glm/vec4.hpp>
#include <vector>

#include "render/colour.hpp"
#include "render/geometry.hpp"

namespace muster::render {

/// What the landscape is painted from, for each tile, row after row.
class Relief {
 public:
  explicit Relief(const sim::Map& map);

  /// Shares of grass, dirt, sand and rock.
  const std::vector<Colour>& soils() const { return soils_; }
  /// About how far it lies within water, cliff, forest and hazards; negative outside.
  const std::vector<glm::vec4>& barriers() const { return barriers_; }

  /// Catches up with `map`, whose terrain or hazards have changed within `area`, at a cost that does not depend on the
  /// map's size. Returns the tiles that may now differ.
  sim::TileRect update(const sim::Map& map, const sim::TileRect& area);

 private:
  /// `inside` covers `area`.
  sim::TileRect measure(i32 channel, const sim::TileRect& area, const std::vector<u8>& inside);
  float& depth(sim::Tile tile, i32 channel) { return barriers_[tile.y * bounds_.right + tile.x][channel]; }

  sim::TileRect bounds_;
  std::vector<Colour> soils_;
  std::vector<glm::vec4> barriers_;
};

}  // namespace muster::render
