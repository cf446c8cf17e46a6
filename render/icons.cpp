#include "render/icons.hpp"

#include "render/fog.hpp"

namespace muster::render {
namespace {

/// As a share of an icon's width. Icons overlap a little, so that a crowd is one mass.
constexpr float cell_share = 0.72F;

/// Fliers and large units are few and matter much, so a crowd of small ones does not hide them.
u8 kind_of(const sim::EntityType& type) {
  if (type.category != sim::Category::unit) return 0;
  if (type.flies) return 1;
  return type.radius > sim::half_tile ? 2 : 4;
}

}  // namespace

Sprite Icons::icon_of(const sim::PlayerView& view, const sim::EntityView& entity, float icon_size,
                      sim::Tick ticks) const {
  const Look& look = kit_->looks[entity.type];
  const bool unit = entity.has(sim::trait::unit);
  const Point step = to_point(entity.moved);
  const auto lasts = static_cast<float>(ticks);
  Sprite icon{
      .at = to_point(entity.position) + step * (lasts - 1),
      .travel = step * lasts,
      .half_size = Point{std::max(look.half_size * 0.9F, icon_size * (kinds_[entity.type] == 4 ? 0.5F : 0.65F))},
      .begins = static_cast<float>(view.tick()) - 1,
      .lasts = lasts,
      .picture = look.icon,
      .team = entity.ore > 0 && !unit ? colours::caution : kit_->seat_colours[entity.seat()]};
  if (entity.remembered) icon.tint = light_of(sim::Visibility::explored);
  if (entity.has(sim::trait::planned)) icon.tint = colours::white.faded(0.4F);
  return icon;
}

void Icons::lay_cells(const sim::Rules& rules, const Rect& area, float icon_size) {
  std::ranges::transform(rules.types, kinds_.begin(), kind_of);
  // Cells are fixed to the map, so that the same units stand for them while the camera pans.
  const float side = icon_size * cell_share;
  const PixelSize count{area.size() / side + 2.0F};
  grid_ = {to_vec2(glm::floor(area.min / side) * side), to_vec2(Point{1 / side}).x, static_cast<u32>(count.x),
           static_cast<u32>(count.y)};
  cells_.assign(std::size_t{grid_.width} * grid_.height, 0);
}

}  // namespace muster::render
