#pragma once

#include "app/editor/ui/context.hpp"

namespace muster::app::editor {

// In the layout for 1280 by 720.
inline constexpr float top_bar_height = 48;
inline constexpr float tool_panel_width = 250;
inline constexpr float side_panel_width = 290;

/// What is left for the panels under the top bar.
inline float column_height() { return screen_size().y - scaled(top_bar_height + 24); }

/// `title` names the map and its file. True if the player closes the editor.
bool show_top_bar(const Context& context, std::string_view title, const std::string& close_text);
void show_tool_panel(const Context& context);
/// Where the pointer is, and `notice` or else what the tool does.
void show_status_line(const Context& context, std::string_view notice);

/// What a tool does, in a sentence or two.
std::string tool_help(const Context& context, Tool tool);

}  // namespace muster::app::editor
