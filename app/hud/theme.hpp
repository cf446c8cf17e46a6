#pragma once

#include <imgui.h>

#include "app/input/input_event.hpp"
#include "render/colour.hpp"

namespace muster::app {

using render::Colour;

namespace theme {

inline constexpr Colour text = Colour::rgb(0xe6ecf2);
inline constexpr Colour quiet = Colour::rgb(0x8fa0b3);
inline constexpr Colour accent = Colour::rgb(0xf7b733);
inline constexpr Colour panel = Colour::rgb(0x10161f).with_alpha(240);
inline constexpr Colour well = Colour::rgb(0x0a0e14);
inline constexpr Colour button = Colour::rgb(0x222d3c);
inline constexpr Colour hovered = Colour::rgb(0x33445b);
inline constexpr Colour pressed = Colour::rgb(0x456083);
inline constexpr Colour danger = Colour::rgb(0xa8362b);
inline constexpr Colour edge = Colour::rgb(0x3a4a60);

}  // namespace theme

enum class Font : sim::u8 { body, small, strong, heading, title };

/// Sets ImGui's style and fonts for an interface `scale` times the size that suits 1280 by 720.
void apply_theme(float scale);
ImFont* font_of(Font font);
/// Call for text that goes to ImGui directly. Letters that the fonts lack so far are there from the next frame.
void need_glyphs(std::string_view text);
/// A length in the layout for 1280 by 720, in points.
float scaled(float length);
inline Point scaled(float width, float height) { return {scaled(width), scaled(height)}; }

inline ImVec2 im(Point point) { return {point.x, point.y}; }
inline Point from_im(ImVec2 point) { return {point.x, point.y}; }
inline ImU32 im(Colour colour) { return IM_COL32(colour.r, colour.g, colour.b, colour.a); }

}  // namespace muster::app
