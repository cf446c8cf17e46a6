#include "render/fog.hpp"

namespace muster::render {
namespace {

/// By `Visibility`. Players may study the terrain, so it shows faintly even where they have never been.
constexpr std::array<i32, 3> fog_levels{78, 150, 255};
constexpr i32 fog_change_per_tick = 16;
/// A larger map catches up only every few ticks.
constexpr std::size_t fog_cells_a_tick = 16'384;
constexpr std::size_t longest_fog_wait = 4;

}  // namespace

Colour light_of(sim::Visibility visibility) {
  constexpr std::array lights{Colour::rgb(0x4c525e), Colour::rgb(0x9299a8), colours::white};
  return lights[static_cast<u8>(visibility)];
}

Colour light_at(const sim::PlayerView& view, Point place) {
  const Point inside = to_rect(view.map().bounds()).grown(-0.5F).clamp(place);
  return light_of(view.visibility(sim::tile_at(to_vec2(inside))));
}

FogLight::FogLight(const sim::Map& map)
    : cells_{0, 0, sim::divide_rounding_up(map.width, sim::Fog::cell_side),
             sim::divide_rounding_up(map.height, sim::Fog::cell_side)},
      eased_(static_cast<std::size_t>(cells_.right) * cells_.bottom, 255),
      blurred_(eased_),
      columns_(cells_.right + 2) {}

sim::TileRect FogLight::update(const sim::PlayerView& view) {
  // The first time, for another seat, and after a jump in time either way, it changes at once.
  const sim::Tick elapsed = tick_ && view.seat() == seat_ ? std::min(view.tick() - *tick_, 255U) : 255;
  if (elapsed != 0 && elapsed < std::min(eased_.size() / fog_cells_a_tick, longest_fog_wait)) return {};
  const i32 step = fog_change_per_tick * static_cast<i32>(std::max(elapsed, 1U));
  tick_ = view.tick();
  seat_ = view.seat();

  sim::TileRect changed{cells_.right, cells_.bottom, 0, 0};
  for (i32 y = 0; y < cells_.bottom; ++y) {
    u8* row = &eased_[static_cast<std::size_t>(y) * cells_.right];
    view.for_each_fog_cell_in_row(y, [&](i32 x, sim::Visibility seen) {
      const i32 change = fog_levels[static_cast<u8>(seen)] - row[x];
      if (change == 0) return;
      row[x] = static_cast<u8>(row[x] + std::clamp(change, -step, step));
      changed = {std::min(changed.left, x), std::min(changed.top, y), std::max(changed.right, x + 1), y + 1};
    });
  }
  if (changed.empty()) return {};
  changed = changed.grown(1).clipped_to(cells_);
  for (i32 y = changed.top; y < changed.bottom; ++y) blur_row(y);
  return changed;
}

void FogLight::blur_row(i32 y) {
  const auto width = static_cast<std::size_t>(cells_.right);
  const auto row = [&](i32 at) { return &eased_[std::clamp(at, 0, cells_.bottom - 1) * width]; };
  const u8* above = row(y - 1);
  const u8* middle = row(y);
  const u8* below = row(y + 1);
  // It has a further column at each end.
  u16* sums = columns_.data();
  for (std::size_t x = 0; x < width; ++x) sums[x + 1] = static_cast<u16>(above[x] + 2 * middle[x] + below[x]);
  sums[0] = sums[1];
  sums[width + 1] = sums[width];
  u8* out = &blurred_[y * width];
  for (std::size_t x = 0; x < width; ++x) out[x] = static_cast<u8>((sums[x] + 2 * sums[x + 1] + sums[x + 2]) / 16);
}

}  // namespace muster::render
