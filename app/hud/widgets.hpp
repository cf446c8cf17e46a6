#pragma once

#include <string_view>

#include "app/hud/theme.hpp"
#include "render/renderer.hpp"

// Any `text` here may come from a stranger: it is only ever drawn, and never used as a format or an id.
namespace muster::app {

/// Where on the screen a panel lies, as fractions of its size.
namespace anchor {
inline const Point top_left{0, 0};
inline const Point top{0.5F, 0};
inline const Point top_right{1, 0};
inline const Point left{0, 0.5F};
inline const Point middle{0.5F, 0.5F};
inline const Point right{1, 0.5F};
inline const Point bottom_left{0, 1};
inline const Point bottom{0.5F, 1};
inline const Point bottom_right{1, 1};
}  // namespace anchor

enum class PanelKind : sim::u8 {
  plate,
  bare,     ///< has no background or padding
  display,  ///< a plate that the pointer passes through
  dialog,   ///< a plate with wider margins, in front of the others
};

/// A fixed window that holds the widgets made while it lives. A side of `size` that is 0 fits its contents.
class Panel {
 public:
  Panel(const char* id, Point anchor, Point size = {}, Point offset = {}, PanelKind kind = PanelKind::plate);
  Panel(const Panel&) = delete;
  ~Panel() { ImGui::End(); }
};

/// Holds the widgets made while it lives, beside the pointer.
class Tooltip {
 public:
  Tooltip();
  Tooltip(const Tooltip&) = delete;
  ~Tooltip();
};

Point screen_size();
Modifiers held_modifiers();
/// Of the widget last made.
Rect item_area();
Point text_size(std::string_view text, Font font);

/// Whether the cancel key was pressed this frame, and nothing has taken it yet.
bool take_cancel_key();
void set_cancel_key(bool pressed);

void label(std::string_view text, Colour colour = theme::text, Font font = Font::body);
void centred_label(std::string_view text, Colour colour = theme::text, Font font = Font::body);
/// The name of a key, drawn as one.
void key_cap(std::string_view text);
Point key_cap_size(std::string_view text);
void icon(const render::TextureArea& picture, float side, Colour tint = render::colours::white);
/// `share` runs from 0 to 1.
void meter(float share, Colour colour, Point size, std::string_view text = {});

/// Light text gets a shadow, so that it reads over anything. `pivot` is the fraction of the text that lies at `at`.
void draw_text(ImDrawList& list, std::string_view text, Point at, Point pivot, Colour colour, Font font);
void draw_picture(ImDrawList& list, const render::TextureArea& picture, const Rect& area, Colour tint);
void draw_bar(ImDrawList& list, const Rect& area, float share, Colour colour);

struct IconButton {
  render::TextureArea picture;
  Colour tint = render::colours::white;
  /// The margin round the picture, as a share of the side.
  float inset = 0.04F;
  bool lit = false;
  // At the top left, top right and bottom right.
  std::string key;
  std::string badge;
  std::string figure;
  Colour figure_colour = theme::text;
  /// A bar along the bottom, from 0 to 1.
  std::optional<float> bar;
  Colour bar_colour;
};
bool icon_button(int id, float side, const IconButton& button);

}  // namespace muster::app
