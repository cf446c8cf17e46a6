#include "app/hud/theme.hpp"

#include <imgui_internal.h>

#include <cmath>
#include <set>
#include <span>

#include "sim/data/embedded.hpp"

namespace muster::app {

/// Regular, bold, and one for the scripts that those lack.
std::span<const sim::EmbeddedFile> embedded_fonts();

namespace {

struct Typeface {
  float size = 0;
  bool bold = false;
};
/// In the order of `Font`.
constexpr auto typefaces = std::to_array<Typeface>({{17, false}, {14, false}, {19, true}, {27, true}, {76, true}});

constexpr ImWchar last_ready_letter = 0xff;
/// A whole Chinese font would take seconds to draw, so each font holds Latin-1 and up to this many letters on demand.
constexpr std::size_t most_extra_letters = 1200;

/// Like ImGui's own state, it belongs to the window's thread.
struct ThemeState {
  Magnification magnification;
  std::array<std::set<ImWchar>, typefaces.size()> extra_letters;
  /// Pairs of first and last, which ImGui points into.
  std::array<std::vector<ImWchar>, typefaces.size()> letter_ranges;
  bool lacks_letters = false;
};

ThemeState& theme_state() {
  static ThemeState state;
  return state;
}

void add_font(std::size_t font) {
  ThemeState& state = theme_state();
  std::vector<ImWchar>& ranges = state.letter_ranges[font];
  ranges = {' ', last_ready_letter};
  for (const ImWchar letter : state.extra_letters[font]) ranges.insert(ranges.end(), {letter, letter});
  ranges.push_back(0);

  const float pixels = std::round(scaled(typefaces[font].size) * state.magnification.density);
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  config.OversampleH = pixels < 30 ? 2 : 1;
  config.RasterizerMultiply = pixels < 20 ? 1.2F : 1;
  for (const sim::EmbeddedFile& file : {embedded_fonts()[typefaces[font].bold ? 1 : 0], embedded_fonts().back()}) {
    ImGui::GetIO().Fonts->AddFontFromMemoryTTF(const_cast<char*>(&file.bytes.front()),
                                               static_cast<int>(file.bytes.size()), pixels, &config, ranges.data());
    config.MergeMode = true;
  }
}

void set_colours(ImGuiStyle& style) {
  const auto set = [&](Colour colour, std::initializer_list<ImGuiCol> parts) {
    for (const ImGuiCol part : parts) style.Colors[part] = ImGui::ColorConvertU32ToFloat4(im(colour));
  };
  set(theme::text, {ImGuiCol_Text});
  set(theme::quiet.with_alpha(170), {ImGuiCol_TextDisabled});
  set(theme::panel, {ImGuiCol_WindowBg});
  set(theme::panel.with_alpha(255), {ImGuiCol_PopupBg});
  set(theme::well, {ImGuiCol_TitleBg, ImGuiCol_FrameBg, ImGuiCol_TableHeaderBg});
  set(theme::well.with_alpha(90), {ImGuiCol_ScrollbarBg, ImGuiCol_TableRowBg});
  set(theme::well.with_alpha(30), {ImGuiCol_TableRowBgAlt});
  set(theme::edge, {ImGuiCol_Border, ImGuiCol_Separator, ImGuiCol_ScrollbarGrab, ImGuiCol_ResizeGrip});
  set(theme::button, {ImGuiCol_Button, ImGuiCol_TitleBgActive, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive});
  set(theme::hovered, {ImGuiCol_ButtonHovered, ImGuiCol_Header, ImGuiCol_HeaderHovered});
  set(theme::pressed, {ImGuiCol_ButtonActive, ImGuiCol_HeaderActive, ImGuiCol_TextSelectedBg,
                       ImGuiCol_ScrollbarGrabHovered, ImGuiCol_ScrollbarGrabActive});
  set(theme::accent, {ImGuiCol_CheckMark, ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
}

void set_style(float scale) {
  ImGuiStyle style;
  style.WindowPadding = {10, 10};
  style.FramePadding = {10, 7};
  style.ItemSpacing = {6, 5};
  style.CellPadding = {6, 4};
  style.WindowMinSize = {8, 8};
  style.ScrollbarSize = 10;
  style.ScrollbarRounding = 0;
  style.FrameBorderSize = 1;
  style.DisabledAlpha = 0.4F;
  set_colours(style);
  style.ScaleAllSizes(scale);
  ImGui::GetStyle() = style;
}

}  // namespace

float interface_scale(Point size, int percent) {
  const auto fitting = [&](Point layout) { return std::min(size.x / layout.x, size.y / layout.y); };
  const float fit = fitting({1280, 720});
  // On a large screen the interface takes a little less of it.
  const float suited = fit > 1 ? std::max(fit * 0.85F, 1.0F) : fit;
  const float wished = percent > 0 ? static_cast<float>(percent) / 100 : suited;
  // Steps keep a resize from remaking the fonts each frame.
  return std::max(std::floor(std::min(wished, fitting({1120, 640})) * 8) / 8, 0.5F);
}

bool apply_theme(Magnification magnification) {
  ThemeState& state = theme_state();
  ImGuiIO& io = ImGui::GetIO();
  if (magnification == state.magnification && !state.lacks_letters && !io.Fonts->Fonts.empty()) return false;
  state.magnification = magnification;
  state.lacks_letters = false;
  set_style(magnification.scale);
  io.FontGlobalScale = 1 / magnification.density;
  io.Fonts->Clear();
  for (std::size_t font = 0; font < typefaces.size(); ++font) add_font(font);
  return true;
}

ImFont* font_of(Font font) { return ImGui::GetIO().Fonts->Fonts[static_cast<int>(font)]; }

float font_size(Font font) { return font_of(font)->FontSize * ImGui::GetIO().FontGlobalScale; }

void need_glyphs(std::string_view text, Font font) {
  ThemeState& state = theme_state();
  std::set<ImWchar>& letters = state.extra_letters[static_cast<std::size_t>(font)];
  for (const char* at = text.begin(); at < text.end();) {
    unsigned letter = 0;
    at += std::max(ImTextCharFromUtf8(&letter, at, text.end()), 1);
    if (letter <= last_ready_letter || letters.contains(static_cast<ImWchar>(letter))) continue;
    // Those still on the screen come back at once.
    if (letters.size() == most_extra_letters) letters.clear();
    letters.insert(static_cast<ImWchar>(letter));
    state.lacks_letters = true;
  }
}

float scaled(float length) { return std::round(length * theme_state().magnification.scale); }

}  // namespace muster::app
