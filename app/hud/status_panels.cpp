#include <fmt/core.h>

#include "app/hud/panels.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

/// `width` is the least that it takes, so that its neighbours hold still as it counts.
void show_figure(const HudContext& hud, std::string_view symbol, Colour colour, const std::string& text, Colour ink,
                 float width, std::string_view help) {
  ImGui::SameLine();
  const float left = ImGui::GetCursorPosX();
  ImGui::BeginGroup();
  icon(hud.renderer.symbol(symbol), scaled(20), colour);
  ImGui::SameLine();
  label(text, ink, Font::strong);
  ImGui::SameLine();
  ImGui::Dummy({std::max(left + scaled(width) - ImGui::GetCursorPosX(), 1.0F), 1});
  ImGui::EndGroup();
  if (ImGui::IsItemHovered()) {
    const Tooltip tooltip;
    label(help);
  }
}

void show_economy(const HudContext& hud, sim::Seat seat) {
  const sim::SeatView economy = hud.view().economy(seat);
  const sim::Setup& setup = hud.view().setup();
  const auto ink = [](bool short_of_it) { return short_of_it ? render::colours::bad : theme::text; };
  if (setup.mode == sim::Mode::battle) {
    show_figure(hud, "symbol_units", render::colours::good, std::to_string(economy.units), theme::text, 80,
                "Your units.");
    return;
  }
  show_figure(hud, "symbol_gather", theme::accent, std::to_string(economy.ore), theme::text, 90,
              "Ore pays for everything. Workers mine it from deposits.");
  show_figure(hud, "symbol_power", render::colours::info,
              fmt::format("{} / {}", economy.power_drawn, economy.power_supplied),
              ink(economy.power_drawn > economy.power_supplied), 104,
              "Power drawn and supplied. A shortage slows factories and turrets; generators supply more.");
  show_figure(hud, "symbol_units", render::colours::good, fmt::format("{} / {}", economy.units, setup.unit_cap),
              ink(economy.units >= setup.unit_cap), 112, "Your units, and the most that you may have.");

  const std::size_t idle = idle_workers(hud.view()).size();
  if (idle == 0) return;
  show_figure(hud, "symbol_repair", theme::accent, fmt::format("{} idle", idle), theme::accent, 70,
              fmt::format("Workers with nothing to do. Click, or press {}, to go to the next.",
                          hud.key_label(KeyAction::select_idle_worker)));
  if (ImGui::IsItemClicked()) hud.controller.select_next_idle_worker();
}

void draw_minimap_marks(const HudContext& hud, const Rect& picture, const Rect& map) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto on_picture = [&](Point place) { return im(picture.lerp(map.fraction_of(map.clamp(place)))); };
  const Rect seen = hud.camera.viewport().area();
  list.AddRect(on_picture(seen.min), on_picture(seen.max), im(theme::text), 0, 0, scaled(1));
  for (const Bulletin& notice : hud.notices.shown()) {
    const float pulse = 1 - glm::fract(static_cast<float>(ImGui::GetTime()));
    if (notice.alert)
      list.AddCircle(on_picture(*notice.alert), scaled(4 + 14 * pulse), im(notice.colour), 0, scaled(2));
  }
  for (const OrderMarker& marker : hud.controller.markers()) {
    list.AddCircle(on_picture(marker.place), scaled(4), im(render::order_colour(marker.kind)), 0, scaled(2));
  }
}

}  // namespace

void show_resources(const HudContext& hud) {
  const Panel panel{"resources", anchor::top};
  label(clock_text(hud.view().tick()), theme::quiet, Font::strong);
  if (!hud.view().seat()) return;
  ImGui::SameLine(scaled(62));
  ImGui::Dummy({});
  show_economy(hud, *hud.view().seat());
}

void show_notices(const HudContext& hud) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  ImFont* font = font_of(Font::body);
  const float wrap = scaled(380);
  Point at = scaled(8, 64);
  for (const Bulletin& notice : hud.notices.shown()) {
    const auto faded = [&](Colour colour) {
      return im(colour.with_alpha(colour.faded(std::min(notice.seconds_left * 2, 1.0F)).a));
    };
    const Point size =
        from_im(font->CalcTextSizeA(font->FontSize, FLT_MAX, wrap, notice.text.c_str())) + scaled(24, 10);
    list.AddRectFilled(im(at), im(at + size), faded(theme::panel), scaled(4));
    list.AddRectFilled(im(at), im(at + Point{scaled(4), size.y}), faded(notice.colour), scaled(2));
    list.AddText(font, font->FontSize, im(at + scaled(14, 5)), faded(theme::text), notice.text.c_str(), nullptr, wrap);
    at.y += size.y + scaled(4);
  }
}

void show_minimap(const HudContext& hud) {
  const Panel panel{"minimap", anchor::bottom_left};
  ImGui::InvisibleButton("map", im(scaled(176, 176)));
  const Rect map = render::to_rect(hud.view().map().bounds());
  const Rect picture =
      Rect::around(item_area().centre(), item_area().size() * map.max / (2 * std::max(map.max.x, map.max.y)));
  draw_picture(*ImGui::GetWindowDrawList(), hud.renderer.minimap(), picture, render::colours::white);
  draw_minimap_marks(hud, picture, map);

  const Point place = map.clamp(map.lerp(picture.fraction_of(from_im(ImGui::GetMousePos()))));
  const bool waiting = hud.controller.waiting().has_value();
  if (ImGui::IsItemClicked(ImGuiMouseButton_Right) && waiting) {
    hud.controller.back_out();
  } else if (ImGui::IsItemClicked(ImGuiMouseButton_Right) || (waiting && ImGui::IsItemDeactivated())) {
    hud.controller.order_at({place}, held_modifiers());
  } else if (!waiting && ImGui::IsItemActive()) {
    hud.camera.look_at(place);
  }
}

}  // namespace muster::app
