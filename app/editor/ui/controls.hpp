#pragma once

#include "app/editor/ui/context.hpp"

// The widgets that the editor's panels share.
namespace muster::app::editor {

/// A tooltip for the widget last made, with the action's name and key.
void action_hint(const Context& context, KeyAction action, std::string_view help = {});
// These press the action's key.
void action_button(const Context& context, KeyAction action, std::string_view text, Tone tone = Tone::plain,
                   float width = 0);
void action_icon(const Context& context, KeyAction action, const render::TextureArea& picture, float side, bool lit);

/// Stays on the line if something of `width` still fits there.
void same_line_if_fits(float width);
/// A small line that names the widgets below it.
void caption(std::string_view text);
/// A start's number on its colour, as a widget.
void start_chip(std::size_t start);
void draw_start_chip(ImDrawList& list, Point centre, float radius, std::size_t start);

// These fill the rest of the line, unless `ImGui::SetNextItemWidth` came first. They return true on a change.
bool number_field(const char* id, i32& value, i32 least, i32 most);
/// `nobody` is the word for no seat.
bool seat_combo(const char* id, std::optional<sim::Seat>& seat, const std::string& nobody);
bool owner_combo(sim::Seat& seat);
bool ore_combo(std::optional<i32>& ore, const sim::Rules& rules);

}  // namespace muster::app::editor
