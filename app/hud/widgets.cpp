#include "app/hud/widgets.hpp"

namespace muster::app {
namespace {

bool cancel_key_waits = false;

void fill(const Rect& area, Colour colour) {
  ImGui::GetWindowDrawList()->AddRectFilled(im(area.min), im(area.max), im(colour), scaled(4));
}

}  // namespace

Panel::Panel(const char* id, Point anchor, Point size, Point offset) {
  ImGui::SetNextWindowPos(im(Rect{{}, screen_size()}.grown(-scaled(8)).lerp(anchor) + offset), ImGuiCond_Always,
                          im(anchor));
  ImGui::SetNextWindowSize(im(size));
  ImGui::Begin(id, nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                   ImGuiWindowFlags_NoNav);
}

Tooltip::Tooltip() {
  ImGui::BeginTooltip();
  ImGui::PushTextWrapPos(scaled(300));
}

Tooltip::~Tooltip() {
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
}

Point screen_size() { return from_im(ImGui::GetIO().DisplaySize); }
Modifiers held_modifiers() { return {ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl}; }
Rect item_area() { return {from_im(ImGui::GetItemRectMin()), from_im(ImGui::GetItemRectMax())}; }

Point text_size(std::string_view text, Font font) {
  return from_im(font_of(font)->CalcTextSizeA(font_of(font)->FontSize, FLT_MAX, 0, text.begin(), text.end()));
}

bool take_cancel_key() { return std::exchange(cancel_key_waits, false); }
void set_cancel_key(bool pressed) { cancel_key_waits = pressed; }

void draw_button_face(Colour colour) {
  fill(item_area(), colour);
  if (ImGui::IsItemHovered()) fill(item_area(), theme::text.with_alpha(ImGui::IsItemActive() ? 70 : 35));
}

void label(std::string_view text, Colour colour, Font font) {
  ImGui::PushFont(font_of(font));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  ImGui::TextUnformatted(std::string{text}.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
}

void centred_label(std::string_view text, Colour colour, Font font) {
  const float spare = ImGui::GetContentRegionAvail().x - text_size(text, font).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(std::floor(spare / 2), 0.0F));
  ImGui::PushTextWrapPos();
  label(text, colour, font);
  ImGui::PopTextWrapPos();
}

void icon(const render::TextureArea& picture, float side, Colour tint) {
  ImGui::Dummy({side, side});
  draw_picture(*ImGui::GetWindowDrawList(), picture, item_area(), tint);
}

void meter(float share, Colour colour, Point size, std::string_view text) {
  ImGui::Dummy(im(size));
  const Rect area = item_area();
  fill(area, theme::well);
  if (share > 0) fill({area.min, area.lerp({std::min(share, 1.0F), 1})}, colour.with_alpha(text.empty() ? 255 : 130));
  draw_text(*ImGui::GetWindowDrawList(), text, area.centre(), anchor::middle, theme::text, Font::small);
}

void draw_text(ImDrawList& list, std::string_view text, Point at, Point pivot, Colour colour, Font font) {
  if (text.empty()) return;
  const Point corner = glm::round(at - text_size(text, font) * pivot);
  const auto draw = [&](Point where, Colour ink) {
    list.AddText(font_of(font), font_of(font)->FontSize, im(where), im(ink), text.begin(), text.end());
  };
  draw(corner + 1.0F, render::colours::black.with_alpha(colour.a));
  draw(corner, colour);
}

void draw_picture(ImDrawList& list, const render::TextureArea& picture, const Rect& area, Colour tint) {
  list.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{picture.texture}), im(area.min), im(area.max),
                im(picture.area.min), im(picture.area.max), im(tint));
}

bool icon_button(int id, float side, const IconButton& button) {
  ImGui::PushID(id);
  const bool clicked = ImGui::Button("##icon", {side, side});
  ImGui::PopID();
  const Rect area = item_area();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_picture(list, button.picture, area.grown(-side * button.inset), button.tint);
  if (button.lit) list.AddRect(im(area.min), im(area.max), im(theme::accent), scaled(4), 0, scaled(2));
  const auto draw_tag = [&](std::string_view text, Point corner, Colour colour) {
    if (text.empty()) return;
    const Point size = text_size(text, Font::small) + scaled(5, -1);
    const Rect tag = Rect::at(area.grown(-scaled(1)).lerp(corner) - size * corner, size);
    fill(tag, theme::well.with_alpha(190));
    draw_text(list, text, tag.centre(), anchor::middle, colour, Font::small);
  };
  draw_tag(button.top_text, anchor::top_left, theme::text);
  draw_tag(button.bottom_text, anchor::bottom_right, button.bottom_colour);
  return clicked;
}

}  // namespace muster::app
