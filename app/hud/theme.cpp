#include "app/hud/theme.hpp"

#include <span>

#include "sim/data/embedded.hpp"

namespace muster::app {

/// Regular, then bold.
std::span<const sim::EmbeddedFile> embedded_fonts();

namespace {

constexpr float body_font_size = 18;

void add_fonts(float scale) {
  // Latin, Greek, Cyrillic and punctuation, in pairs of first and last.
  static constexpr std::array<ImWchar, 9> alphabets{0x20, 0x24f, 0x370, 0x52f, 0x1e00, 0x1eff, 0x2010, 0x2027, 0};
  static constexpr std::array<ImWchar, 3> ascii{0x20, 0x7e, 0};
  ImFontAtlas& fonts = *ImGui::GetIO().Fonts;
  fonts.Clear();
  const auto add = [&](const sim::EmbeddedFile& file, float size, const ImWchar* glyphs) {
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    fonts.AddFontFromMemoryTTF(const_cast<char*>(&file.bytes.front()), static_cast<int>(file.bytes.size()),
                               std::round(size * scale), &config, glyphs);
  };
  // In the order of `Font`.
  add(embedded_fonts().front(), body_font_size, alphabets.data());
  add(embedded_fonts().back(), 15, alphabets.data());
  add(embedded_fonts().back(), 20, alphabets.data());
  add(embedded_fonts().back(), 28, alphabets.data());
  add(embedded_fonts().back(), 72, ascii.data());
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(im(colour));
  };
  set(theme::text, {ImGuiCol_Text});
  set(theme::quiet, {ImGuiCol_TextDisabled});
  set(theme::panel, {ImGuiCol_WindowBg});
  set(theme::panel.with_alpha(252), {ImGuiCol_PopupBg});
  set(theme::well, {ImGuiCol_TitleBg, ImGuiCol_ScrollbarBg});
  set(theme::edge, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip});
  set(theme::button,
      {ImGuiCol_Button, ImGuiCol_FrameBg, ImGuiCol_Header, ImGuiCol_TitleBgActive, ImGuiCol_TableHeaderBg});
  set(theme::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_FrameBgHovered, ImGuiCol_HeaderHovered});
  set(theme::pressed, {ImGuiCol_ButtonActive, ImGuiCol_FrameBgActive, ImGuiCol_HeaderActive});
  set(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrabActive});
  set(theme::accent.with_alpha(150), {ImGuiCol_SliderGrab, ImGuiCol_PlotHistogram});
}

}  // namespace

void apply_theme(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.FramePadding = {10, 5};
  style.ItemSpacing = {6, 5};
  style.WindowMinSize = {8, 8};
  style.WindowRounding = style.PopupRounding = 7;
  style.FrameRounding = style.GrabRounding = 4;
  set_colours(style);
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
  add_fonts(scale);
}

void need_glyphs(std::string_view /*text*/) {}

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float scaled(float length) { return std::round(length * font_of(Font::body)->FontSize / body_font_size); }

}  // namespace muster::app
