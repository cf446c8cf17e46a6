#include "app/hud/map_picture.hpp"

#include "app/hud/plates.hpp"

namespace muster::app {
namespace {

constexpr int map_picture_pixels = 640;
/// No picture shows more across, and readying the largest map to be painted would take a tenth of a second.
constexpr sim::i32 most_painted_tiles = 352;

/// The map, in the middle of a square.
Rect square_round(const sim::Map& map) {
  const Rect bounds = render::to_rect(map.bounds());
  return Rect::around(bounds.centre(), Point{std::max(bounds.max.x, bounds.max.y) / 2});
}

}  // namespace

sim::Map miniature_of(const sim::Map& map) {
  const sim::i32 stride = sim::divide_rounding_up(std::max(map.width, map.height), most_painted_tiles);
  const auto shrunk = [&](const sim::TileRect& area) {
    return sim::TileRect{area.left / stride, area.top / stride, sim::divide_rounding_up(area.right, stride),
                         sim::divide_rounding_up(area.bottom, stride)};
  };
  const sim::TileRect bounds = shrunk(map.bounds());
  sim::Map miniature{.width = bounds.right, .height = bounds.bottom, .triggers = map.triggers};
  bounds.for_each([&](sim::Tile tile) { miniature.terrain.push_back(map.at({tile.x * stride, tile.y * stride})); });
  for (sim::Trigger& trigger : miniature.triggers) {
    for (sim::TriggerAction& action : trigger.actions) action.area = shrunk(action.area);
  }
  return miniature;
}

std::optional<std::size_t> MapPicture::show(const std::shared_ptr<const sim::Map>& map, float side,
                                            std::span<const std::optional<Colour>> start_colours) {
  if (std::exchange(map_, map) != map) painting_.emplace(miniature_of(*map));
  if (painting_) paint_on();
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

void MapPicture::paint_on() {
  const render::PixelSize pixels{map_picture_pixels};
  if (!canvas_) canvas_.emplace(pixels);
  const Rect square = square_round(painting_->miniature);
  const render::Viewport viewport{square.centre(), map_picture_pixels / square.size().x, pixels};
  painting_->cost = {};
  painting_->land.prepare(viewport, pixels.x, render::TerrainPass::Patience::few_pages);
  const bool nothing_was_missing = painting_->cost.draw_calls == 0;
  if (nothing_was_missing) return painting_.reset();
  canvas_->draw_to({}, pixels);
  painting_->land.draw(viewport, 0);
}

}  // namespace muster::app
