#include "app/hud/plates.hpp"

#include <imgui_internal.h>

#include "app/hud/widgets.hpp"

namespace muster::app {
namespace {

/// Clockwise, from the top end of the upper left cut.
std::array<ImVec2, 6> plate_corners(const Rect& area, float cut) {
  return {{{area.min.x + cut, area.min.y},
           {area.max.x, area.min.y},
           {area.max.x, area.max.y - cut},
           {area.max.x - cut, area.max.y},
           {area.min.x, area.max.y},
           {area.min.x, area.min.y + cut}}};
}

}  // namespace

Colour blend(Colour from, Colour to, float share) {
  const auto mix = [&](sim::u8 a, sim::u8 b) {
    return static_cast<sim::u8>(std::lerp(static_cast<float>(a), static_cast<float>(b), share));
  };
  return {mix(from.r, to.r), mix(from.g, to.g), mix(from.b, to.b), from.a};
}

void draw_plate(ImDrawList& list, const Rect& area, Colour colour, float cut) {
  const int first = list.VtxBuffer.Size;
  const std::array corners = plate_corners(area, cut);
  list.AddConvexPolyFilled(corners.data(), corners.size(), ImGui::GetColorU32(im(colour)));
  ImGui::ShadeVertsLinearColorGradientKeepAlpha(
      &list, first, list.VtxBuffer.Size, im(area.min), {area.min.x, area.max.y},
      im(blend(colour, Colour::rgb(0xbfdcff), 0.07F)), im(blend(colour, render::colours::black, 0.2F)));
}

void draw_plate_edge(ImDrawList& list, const Rect& area, Colour colour, float cut, float thickness) {
  const std::array corners = plate_corners(area.grown(-thickness / 2), cut);
  list.AddPolyline(corners.data(), corners.size(), ImGui::GetColorU32(im(colour)), ImDrawFlags_Closed, thickness);
}

void draw_window_plate() {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Rect area = Rect::at(from_im(ImGui::GetWindowPos()), from_im(ImGui::GetWindowSize()));
  const float cut = std::min(scaled(11), std::floor(area.size().y / 5));
  list.PushClipRectFullScreen();
  for (const float reach : {scaled(2), scaled(4)})
    draw_plate_edge(list, area.grown(reach), render::colours::black.with_alpha(45), cut + reach / 2, reach);
  draw_plate(list, area, theme::panel, cut);
  draw_plate_edge(list, area, theme::edge, cut);
  const std::array corners = plate_corners(area.grown(-scaled(1)), cut);
  const float trim = std::min(scaled(26), area.size().x / 4);
  const std::array<ImVec2, 3> upper{corners[5], corners[0], {corners[0].x + trim, corners[0].y}};
  list.AddPolyline(upper.data(), upper.size(), im(theme::accent), 0, scaled(2));
  list.PopClipRect();
}

void draw_button_face(Colour colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool hovered = ImGui::IsItemHovered();
  if (hovered) colour = blend(colour, theme::text, ImGui::IsItemActive() ? 0.28F : 0.14F);
  draw_plate(list, item_area(), colour, scaled(5));
  draw_plate_edge(list, item_area(), hovered ? theme::accent : blend(colour, theme::text, 0.16F), scaled(5));
}

void draw_emblem(ImDrawList& list, const Rect& area) {
  float top = 0;
  for (const Colour colour : {theme::accent, theme::text, theme::quiet}) {
    const auto at = [&](float x, float y) { return im(area.lerp({x, top + y})); };
    list.AddQuadFilled(at(0.5F, 0), at(1, 0.3F), at(1, 0.49F), at(0.5F, 0.19F), im(blend(colour, theme::well, 0.22F)));
    list.AddQuadFilled(at(0.5F, 0), at(0.5F, 0.19F), at(0, 0.49F), at(0, 0.3F), im(colour));
    top += 0.255F;
  }
}

}  // namespace muster::app
