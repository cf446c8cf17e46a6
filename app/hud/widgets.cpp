#include "app/hud/widgets.hpp"

#include "app/hud/plates.hpp"

namespace muster::app {
namespace {

bool cancel_key_waits = false;

void fill(ImDrawList& list, const Rect& area, Colour colour) {
  list.AddRectFilled(im(area.min), im(area.max), ImGui::GetColorU32(im(colour)));
}

void draw_tag(const Rect& area, Point corner, std::string_view text, Colour ink, Colour paper) {
  if (text.empty()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Point size = text_size(text, Font::small) + scaled(5, 0);
  const Rect tag = Rect::at(area.lerp(corner) - size * corner, size);
  fill(list, tag, paper);
  draw_text(list, text, tag.centre(), anchor::middle, ink, Font::small);
}

}  // namespace

Panel::Panel(const char* id, Point anchor, Point size, Point offset, PanelKind kind) {
  ImGui::SetNextWindowPos(im(Rect{{}, screen_size()}.grown(-scaled(8)).lerp(anchor) + offset), ImGuiCond_Always,
                          im(anchor));
  ImGui::SetNextWindowSize(im(size));
  ImGuiWindowFlags flags = ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBackground |
                           ImGuiWindowFlags_NoScrollWithMouse;
  if (kind != PanelKind::dialog) flags |= ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoBringToFrontOnFocus;
  if (kind == PanelKind::display) flags |= ImGuiWindowFlags_NoMouseInputs;
  Point padding = kind == PanelKind::dialog ? scaled(24, 18) : from_im(ImGui::GetStyle().WindowPadding);
  if (kind == PanelKind::bare) padding = {};
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(padding));
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::Begin(id, nullptr, flags);
  ImGui::PopStyleVar(2);
  if (kind != PanelKind::bare) draw_window_plate();
}

Tooltip::Tooltip() {
  ImGui::PushStyleColor(ImGuiCol_PopupBg, 0);
  ImGui::PushStyleColor(ImGuiCol_Border, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_Alpha, 1);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(12, 9)));
  ImGui::BeginTooltip();
  draw_window_plate();
  ImGui::PushTextWrapPos(scaled(330));
}

Tooltip::~Tooltip() {
  ImGui::PopTextWrapPos();
  ImGui::EndTooltip();
  ImGui::PopStyleVar(2);
  ImGui::PopStyleColor(2);
}

Point screen_size() { return from_im(ImGui::GetIO().DisplaySize); }
Modifiers held_modifiers() { return {ImGui::GetIO().KeyShift, ImGui::GetIO().KeyCtrl, ImGui::GetIO().KeyAlt}; }
Rect item_area() { return {from_im(ImGui::GetItemRectMin()), from_im(ImGui::GetItemRectMax())}; }

Point text_size(std::string_view text, Font font) {
  return from_im(font_of(font)->CalcTextSizeA(font_size(font), FLT_MAX, 0, text.begin(), text.end()));
}

bool take_cancel_key() { return std::exchange(cancel_key_waits, false); }
void set_cancel_key(bool pressed) { cancel_key_waits = pressed; }

void label(std::string_view text, Colour colour, Font font) {
  ImGui::PushFont(font_of(font));
  ImGui::PushStyleColor(ImGuiCol_Text, im(colour));
  ImGui::TextUnformatted(std::string{text}.c_str());
  ImGui::PopStyleColor();
  ImGui::PopFont();
  // A long chat, scrolled out of sight, may have more letters than the fonts hold.
  if (ImGui::IsItemVisible()) need_glyphs(text, font);
}

void centred_label(std::string_view text, Colour colour, Font font) {
  const float spare = ImGui::GetContentRegionAvail().x - text_size(text, font).x;
  ImGui::SetCursorPosX(ImGui::GetCursorPosX() + std::max(std::floor(spare / 2), 0.0F));
  ImGui::PushTextWrapPos();
  label(text, colour, font);
  ImGui::PopTextWrapPos();
}

Point key_cap_size(std::string_view text) {
  const float height = font_size(Font::body) + scaled(1);
  return {std::max(text_size(text, Font::small).x + scaled(10), height), height};
}

void key_cap(std::string_view text) {
  ImGui::Dummy(im(key_cap_size(text)));
  if (text.empty()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_plate(list, item_area(), theme::hovered, scaled(3));
  draw_text(list, text, item_area().centre(), anchor::middle, theme::text, Font::small);
}

void icon(const render::TextureArea& picture, float side, Colour tint) {
  ImGui::Dummy({side, side});
  draw_picture(*ImGui::GetWindowDrawList(), picture, item_area(), tint);
}

void meter(float share, Colour colour, Point size, std::string_view text) {
  ImGui::Dummy(im(size));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_bar(list, item_area(), share, text.empty() ? colour : blend(colour, theme::well, 0.5F));
  draw_text(list, text, item_area().centre(), anchor::middle, theme::text, Font::small);
}

void draw_text(ImDrawList& list, std::string_view text, Point at, Point pivot, Colour colour, Font font) {
  if (text.empty()) return;
  need_glyphs(text, font);
  const Point corner = glm::round(at - text_size(text, font) * pivot);
  const auto draw = [&](Point where, Colour ink) {
    list.AddText(font_of(font), font_size(font), im(where), ImGui::GetColorU32(im(ink)), text.begin(), text.end());
  };
  if (colour != theme::well) draw(corner + scaled(1), render::colours::black.with_alpha(colour.faded(0.7F).a));
  draw(corner, colour);
}

void draw_picture(ImDrawList& list, const render::TextureArea& picture, const Rect& area, Colour tint) {
  list.AddImage(std::bit_cast<ImTextureID>(std::uintptr_t{picture.texture}), im(area.min), im(area.max),
                im(picture.area.min), im(picture.area.max), ImGui::GetColorU32(im(tint)));
}

void draw_bar(ImDrawList& list, const Rect& area, float share, Colour colour) {
  fill(list, area, theme::well);
  if (share > 0) fill(list, {area.min, glm::round(area.lerp({std::min(share, 1.0F), 1}))}, colour);
}

bool icon_button(int id, float side, const IconButton& button) {
  ImGui::PushID(id);
  const bool clicked = ImGui::InvisibleButton("icon", {side, side});
  ImGui::PopID();
  const Rect area = item_area();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  draw_button_face(button.lit ? blend(theme::button, theme::accent, 0.22F) : theme::button);
  draw_picture(list, button.picture, area.grown(-side * button.inset), button.tint);
  if (button.lit) draw_plate_edge(list, area, theme::accent, scaled(5), scaled(2));
  Rect inside = area.grown(-scaled(2));
  if (button.bar) {
    draw_bar(list, {{inside.min.x, inside.max.y - scaled(3)}, inside.max - scaled(3, 0)}, *button.bar,
             button.bar_colour);
    inside.max.y -= scaled(3);
  }
  const Colour shade = theme::well.with_alpha(170);
  draw_tag(inside, anchor::top_left, button.key, theme::text, shade);
  draw_tag(inside, anchor::top_right, button.badge, theme::well, render::colours::info);
  draw_tag(inside, anchor::bottom_right, button.figure, button.figure_colour, shade);
  return clicked;
}

}  // namespace muster::app
