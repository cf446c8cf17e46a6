#include "app/hud/forms.hpp"
#include "app/hud/panels.hpp"

namespace muster::app {
namespace {

void draw_minimap_marks(const HudContext& hud, const Rect& picture, const Rect& map) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto on_picture = [&](Point place) { return im(picture.lerp(map.fraction_of(map.clamp(place)))); };
  const Rect seen = hud.camera.viewport().area();
  list.AddRect(on_picture(seen.min), on_picture(seen.max), im(theme::text), 0, 0, scaled(1));
  const float pulse = 1 - glm::fract(static_cast<float>(ImGui::GetTime()));
  const auto flash = [&](Point place, Colour colour) {
    list.AddCircle(on_picture(place), scaled(4 + 14 * pulse), im(colour), 0, scaled(2));
    list.AddCircleFilled(on_picture(place), scaled(2), im(colour));
  };
  for (const Bulletin& bulletin : hud.notices.shown()) {
    if (bulletin.alert) flash(*bulletin.alert, bulletin.colour);
  }
  if (hud.notices.goal()) flash(hud.notices.goal()->area.centre(), theme::accent);
  for (const OrderMarker& marker : hud.controller.markers())
    list.AddCircle(on_picture(marker.place), scaled(4), im(render::order_colour(marker.kind)), 0, scaled(2));
}

void show_map_itself(const HudContext& hud) {
  ImGui::InvisibleButton("map", im(scaled(176, 176)));
  const Rect map = render::to_rect(hud.view().map().bounds());
  const Rect picture =
      Rect::around(item_area().centre(), item_area().size() * map.max / (2 * std::max(map.max.x, map.max.y)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(item_area().min), im(item_area().max), im(theme::well));
  draw_picture(list, hud.renderer.minimap(), picture, render::colours::white);
  draw_minimap_marks(hud, picture, map);
  if (!ImGui::IsItemHovered() && !ImGui::IsItemActive()) return;

  const Point place = map.clamp(map.lerp(picture.fraction_of(from_im(ImGui::GetMousePos()))));
  hud.controller.point_through_minimap(place);
  const bool waiting = hud.controller.waiting().has_value();
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && waiting) {
    hud.controller.back_out();
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) || (waiting && ImGui::IsItemDeactivated())) {
    hud.controller.order_at({place}, held_modifiers());
  } else if (!waiting && ImGui::IsItemActive()) {
    hud.camera.look_at(place);
  }
}

void show_shortcut(const HudContext& hud, KeyAction action, std::string_view symbol, std::size_t count = 0) {
  const IconButton face{.picture = hud.renderer.symbol(symbol),
                        .tint = count > 0 ? theme::accent : theme::quiet,
                        .inset = 0.22F,
                        .lit = count > 0,
                        .figure = count > 0 ? std::to_string(count) : ""};
  if (icon_button(static_cast<int>(action), scaled(40), face)) hud.press(action);
  if (!ImGui::IsItemHovered()) return;
  const Tooltip tooltip;
  label(action_title(action));
  ImGui::SameLine();
  key_cap(hud.key_label(action));
}

}  // namespace

void show_minimap(const HudContext& hud) {
  const Panel panel{"minimap", anchor::bottom_left};
  show_map_itself(hud);
  if (!hud.controller.has_command()) return;
  ImGui::SameLine();
  ImGui::BeginGroup();
  show_shortcut(hud, KeyAction::select_idle_worker, "symbol_repair", hud.controller.idle_worker_count());
  show_shortcut(hud, KeyAction::select_army, "symbol_aggressive");
  show_shortcut(hud, KeyAction::select_factories, "symbol_build");
  show_shortcut(hud, KeyAction::go_to_base, "symbol_rally");
  ImGui::EndGroup();
}

}  // namespace muster::app
