#include "render/portraits.hpp"

#include "render/pen.hpp"

namespace muster::render {
namespace {

constexpr i32 portrait_pixels = 192;
constexpr i32 portraits_across = 8;

}  // namespace

Portraits::Portraits(const SpritePass& sprites, const Kit& kit, DrawCost& cost)
    : sprites_(&sprites), kit_(&kit), batch_(cost), canvas_(PixelSize{portrait_pixels * portraits_across}) {}

TextureArea Portraits::of(sim::TypeId type, sim::Seat seat) {
  if (portrayed_.size() == std::size_t{portraits_across} * portraits_across) portrayed_.clear();
  const auto index = static_cast<i32>(std::ranges::find(portrayed_, std::pair{type, seat}) - portrayed_.begin());
  const PixelSize cell{index % portraits_across, index / portraits_across};
  if (std::cmp_equal(index, portrayed_.size())) {
    portrayed_.emplace_back(type, seat);
    const Look& look = kit_->looks[type];
    Sprites figure;
    add_figure(figure, look,
               {.half_size = Point{look.turns ? 0.82F : 0.88F},
                .heading = look.turns ? heading_of({1, -1}) : sim::Angle{},
                .team = kit_->seat_colours[seat]});
    canvas_.draw_to(cell * portrait_pixels, PixelSize{portrait_pixels});
    clear({});
    sprites_->begin({.size = {2, 2}}, 0);
    batch_.upload(figure);
    batch_.draw();
  }
  constexpr float across = portraits_across;
  return {canvas_.texture().id(), {Point{cell.x, cell.y + 1} / across, Point{cell.x + 1, cell.y} / across}};
}

}  // namespace muster::render
