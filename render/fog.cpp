#include "render/fog.hpp"

namespace muster::render {
namespace {

/// By `Visibility`. Players may study the terrain, so it shows faintly even where they have never been.
constexpr std::array<i32, 3> fog_levels{66, 144, 255};
constexpr i32 fog_change_per_tick = 16;

}  // namespace

FogLight::FogLight(const sim::Map& map)
    : cells_{0, 0, sim::divide_rounding_up(map.width, sim::Fog::cell_side),
             sim::divide_rounding_up(map.height, sim::Fog::cell_side)},
      eased_(static_cast<std::size_t>(cells_.right) * cells_.bottom, 255),
      blurred_(eased_) {}

sim::TileRect FogLight::update(const sim::PlayerView& view) {
  // The first time, the last time, and after a jump in time either way, it changes at once.
  const sim::Tick elapsed = tick_ && !view.over() ? std::min(view.tick() - *tick_, 255U) : 255;
  const i32 step = fog_change_per_tick * static_cast<i32>(std::max(elapsed, 1U));
  tick_ = view.tick();

  sim::TileRect changed{cells_.right, cells_.bottom, 0, 0};
  cells_.for_each([&](sim::Tile cell) {
    const sim::Visibility seen = view.visibility({cell.x * sim::Fog::cell_side, cell.y * sim::Fog::cell_side});
    u8& light = eased_[cell.y * cells_.right + cell.x];
    const i32 change = std::clamp(fog_levels[static_cast<u8>(seen)] - light, -step, step);
    if (change == 0) return;
    light = static_cast<u8>(light + change);
    changed = {std::min(changed.left, cell.x), std::min(changed.top, cell.y), std::max(changed.right, cell.x + 1),
               std::max(changed.bottom, cell.y + 1)};
  });
  if (changed.empty()) return {};
  changed = changed.grown(1).clipped_to(cells_);
  blur(changed);
  return changed;
}

void FogLight::blur(const sim::TileRect& area) {
  const auto across = [&](i32 x, i32 y) {
    const u8* row = &eased_[static_cast<std::size_t>(std::clamp(y, 0, cells_.bottom - 1)) * cells_.right];
    return row[std::max(x - 1, 0)] + 2 * row[x] + row[std::min(x + 1, cells_.right - 1)];
  };
  area.for_each([&](sim::Tile cell) {
    const i32 sum = across(cell.x, cell.y - 1) + 2 * across(cell.x, cell.y) + across(cell.x, cell.y + 1);
    blurred_[cell.y * cells_.right + cell.x] = static_cast<u8>(sum / 16);
  });
}

}  // namespace muster::render
