#pragma once

#include "render/kit.hpp"
#include "render/layers.hpp"

namespace muster::render {

/// Shows entities from far away. One unit stands for all of its kind in a cell of a few points, so the size of the
/// screen bounds the number of icons, however large the armies are.
class Icons {
 public:
  /// `kit` must outlive it.
  explicit Icons(const Kit& kit) : kit_(&kit) {}

  /// Calls `visit(EntityView)` for the structures in `area`, and the units that stand for their cells.
  void for_each_shown(const sim::PlayerView& view, const Rect& area, float icon_size, auto&& visit) {
    lay_cells(view.rules(), area, icon_size);
    const auto claims_its_cell = [&, grid = grid_, cells = cells_.data()](sim::Vec2 position, sim::TypeId type) {
      const u32 x = grid.cell(position.x - grid.origin.x);
      const u32 y = grid.cell(position.y - grid.origin.y);
      if (x >= grid.width || y >= grid.height) return false;
      u8& taken = cells[y * grid.width + x];
      if ((taken & kinds_[type]) != 0) return false;
      taken |= kinds_[type];
      return true;
    };
    view.for_each_if(claims_its_cell, visit);
  }

  /// It is at least `icon_size` tiles across, and goes on as the entity last moved for `ticks`.
  Sprite icon_of(const sim::PlayerView& view, const sim::EntityView& entity, float icon_size, sim::Tick ticks) const;

 private:
  struct Grid {
    sim::Vec2 origin;
    /// Cells to a tile.
    sim::Fixed density;
    u32 width = 0;
    u32 height = 0;

    /// Far too large for a place before the origin.
    u32 cell(sim::Fixed offset) const {
      return static_cast<u32>(static_cast<u64>(sim::i64{offset.raw} * density.raw) >> 32U);
    }
  };

  void lay_cells(const sim::Rules& rules, const Rect& area, float icon_size);

  const Kit* kit_;
  Grid grid_;
  /// The kinds that each cell already shows, as bits.
  std::vector<u8> cells_;
  /// By `TypeId`: its bit, or none for a structure.
  std::array<u8, sim::max_types> kinds_{};
};

}  // namespace muster::render
