#include "app/hud/map_picture.hpp"

#include "app/hud/plates.hpp"

namespace muster::app {
namespace {

constexpr int map_picture_pixels = 640;

/// The map, in the middle of a square.
Rect square_round(const sim::Map& map) {
  const Rect bounds = render::to_rect(map.bounds());
  return Rect::around(bounds.centre(), Point{std::max(bounds.max.x, bounds.max.y) / 2});
}

}  // namespace

std::optional<std::size_t> MapPicture::show(const std::shared_ptr<const sim::Map>& map, float side,
                                            std::span<const std::optional<Colour>> start_colours) {
  if (std::exchange(map_, map) != map) paint();
  const bool clicked = ImGui::InvisibleButton("map picture", {side, side});
  const Rect area = item_area();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_picture(list, {canvas_->texture().id(), {{0, 1}, {1, 0}}}, area, render::colours::white);
  list.AddRect(im(area.min), im(area.max), im(theme::edge), 0, 0, scaled(1));

  const auto on_picture = [&](sim::Tile tile) {
    return area.lerp(square_round(*map).fraction_of(render::to_point(sim::corner_of(tile))));
  };
  for (const sim::MapObject& object : map->objects) {
    if (object.type == "ore") list.AddCircleFilled(im(on_picture(object.at)), scaled(2), im(theme::accent));
  }
  std::optional<std::size_t> chosen;
  const float radius = scaled(11);
  for (std::size_t start = 0; start < map->starts.size(); ++start) {
    const Point at = area.grown(-radius).clamp(on_picture(map->starts[start]));
    const bool pointed = ImGui::IsItemHovered() && glm::distance(from_im(ImGui::GetMousePos()), at) <= radius;
    const std::optional<Colour> owner = start < start_colours.size() ? start_colours[start] : std::nullopt;
    list.AddCircleFilled(im(at), radius, im(owner ? blend(*owner, theme::well, 0.35F) : theme::panel));
    list.AddCircle(im(at), radius, im(pointed ? theme::text : owner.value_or(theme::quiet)), 0, scaled(2));
    draw_text(list, std::to_string(start + 1), at, anchor::middle, theme::text, Font::small);
    if (pointed && clicked) chosen = start;
  }
  return chosen;
}

void MapPicture::paint() {
  const render::PixelSize pixels{map_picture_pixels};
  if (!canvas_) canvas_.emplace(pixels);
  const Rect square = square_round(*map_);
  const render::Viewport viewport{square.centre(), map_picture_pixels / square.size().x, pixels};
  render::DrawCost cost;
  render::TerrainPass land{*map_, cost};
  land.prepare(viewport, pixels.x, render::TerrainPass::Patience::all_pages);
  canvas_->draw_to({}, pixels);
  land.draw(viewport, 0);
}

}  // namespace muster::app
