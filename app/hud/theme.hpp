#pragma once

#include <imgui.h>

#include <string_view>

#include "app/input/input_event.hpp"
#include "render/colour.hpp"

namespace muster::app {

using render::Colour;

namespace theme {

inline constexpr Colour text = Colour::rgb(0xeaf0f5);
inline constexpr Colour quiet = Colour::rgb(0x93a7ba);
inline constexpr Colour accent = Colour::rgb(0xf7b733);
inline constexpr Colour panel = Colour::rgb(0x111a25).with_alpha(244);
inline constexpr Colour well = Colour::rgb(0x080d13);
inline constexpr Colour button = Colour::rgb(0x243447);
inline constexpr Colour hovered = Colour::rgb(0x334a64);
inline constexpr Colour pressed = Colour::rgb(0x456487);
inline constexpr Colour danger = Colour::rgb(0xa8362b);
inline constexpr Colour edge = Colour::rgb(0x3f566f);

}  // namespace theme

enum class Font : sim::u8 { body, small, strong, heading, title };

/// How large the interface is drawn.
struct Magnification {
  /// Points to a unit of the layout, which is made for 1280 by 720.
  float scale = 1;
  /// Pixels to a point.
  float density = 1;

  bool operator==(const Magnification&) const = default;
};

/// The scale for a window of `size` points. `percent` is the player's wish, or 0 for what suits the window; it gives
/// way where the interface would not fit.
float interface_scale(Point size, int percent);

/// Sets ImGui's style and fonts between two frames. True if the fonts' texture must be made again.
bool apply_theme(Magnification magnification);
ImFont* font_of(Font font);
/// In points.
float font_size(Font font);
/// Call for text that goes to ImGui directly. Letters that the font lacks so far are there from the next frame.
void need_glyphs(std::string_view text, Font font = Font::body);

/// A length in the layout for 1280 by 720, in points.
float scaled(float length);
inline Point scaled(float width, float height) { return {scaled(width), scaled(height)}; }

inline ImVec2 im(Point point) { return {point.x, point.y}; }
inline Point from_im(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 im(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }

}  // namespace muster::app
