#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/panels.hpp"
#include "app/hud/words.hpp"

namespace muster::app::editor {

bool show_top_bar(const Context& context, std::string_view title, const std::string& close_text) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(10, 8)));
  const Panel panel{"editor bar", anchor::top, {screen_size().x - scaled(16), scaled(top_bar_height)}};
  ImGui::PopStyleVar();
  for (const auto& [action, key] : {std::pair{KeyAction::new_map, "editor.new"},
                                    {KeyAction::open_map, "editor.open"},
                                    {KeyAction::save_map, "editor.save"},
                                    {KeyAction::save_map_as, "editor.save_as"},
                                    {KeyAction::generate_map, "editor.generate"},
                                    {KeyAction::map_properties, "editor.properties"}}) {
    action_button(context, action, tr(key));
    ImGui::SameLine();
  }
  const float side = ImGui::GetFrameHeight();
  const Document& document = context.document;
  for (const bool forward : {false, true}) {
    const EnabledIf enabled{forward ? document.done() < document.steps().size() : document.done() > 0};
    action_icon(context, forward ? KeyAction::redo : KeyAction::undo,
                context.renderer.symbol(forward ? "symbol_redo" : "symbol_undo"), side, false);
    ImGui::SameLine();
  }
  action_icon(context, KeyAction::toggle_grid, context.renderer.symbol("symbol_grid"), side, context.switches.grid);
  ImGui::SameLine();

  const float spacing = ImGui::GetStyle().ItemSpacing.x;
  const float button_width = std::floor((scaled(side_panel_width - 10) - side) / 2) - spacing;
  ImGui::Dummy({rest_of_line() - 2 * button_width - side - 3 * spacing, side});
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.PushClipRect(im(item_area().min), im(item_area().max), true);
  draw_text(list, title, item_area().lerp(anchor::left) + scaled(10, 0), anchor::left, theme::text, Font::strong);
  list.PopClipRect();
  ImGui::SameLine();
  action_button(context, KeyAction::show_keys, "?", Tone::plain, side);
  ImGui::SameLine();
  action_button(context, KeyAction::play_test, tr("editor.play_test"), Tone::primary, button_width);
  ImGui::SameLine();
  return button(close_text, Tone::plain, {button_width, 0});
}

void show_status_line(const Context& context, std::string_view notice) {
  const float width = screen_size().x - scaled(tool_panel_width + side_panel_width + 32);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(12, 6)));
  const Panel panel{
      "editor status", anchor::bottom_left, {width, 0}, scaled(tool_panel_width + 8, 0), PanelKind::display};
  ImGui::PopStyleVar();
  std::string place = tr("editor.size", context.map().width, context.map().height);
  if (const std::optional<Tile> tile = context.bench.pointed_tile()) place = fmt::format("{}, {}", tile->x, tile->y);
  label(place, theme::accent, Font::small);
  ImGui::SameLine(scaled(84));
  ImGui::PushTextWrapPos();
  if (notice.empty()) {
    label(tool_help(context, context.bench.tools.tool), theme::quiet, Font::small);
  } else {
    label(notice, render::colours::good, Font::small);
  }
  ImGui::PopTextWrapPos();
}

std::string tool_help(const Context& context, Tool tool) {
  return tr("tool_help." + action_name(action_of(tool)), context.key_label(KeyAction::rotate),
            context.key_label(KeyAction::flip_across), context.key_label(KeyAction::flip_down));
}

}  // namespace muster::app::editor
