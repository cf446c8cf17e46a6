#include "app/settings/key_help.hpp"

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

void show_help_row(std::string_view meaning, std::string_view keys) {
  const float right = ImGui::GetCursorScreenPos().x + rest_of_line();
  label(meaning);
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({right - key_cap_size(keys).x, ImGui::GetCursorScreenPos().y});
  key_cap(keys);
}

void show_action_group(const Bindings& keys, KeyAction first) {
  const ActionGroup& group = *std::ranges::find(action_groups, first, &ActionGroup::first);
  heading(tr(group.title_key));
  for (KeyAction action = group.first; action < group.end; action = action + 1)
    show_help_row(action_title(action), keys.label(action));
}

std::string key_range(const Bindings& keys, KeyAction first, int count) {
  return fmt::format("{} … {}", keys.label(first), keys.label(first + (count - 1)));
}

std::string with_key(const std::string& modifier, const std::string& keys) { return modifier + " + " + keys; }

void show_mouse_help() {
  heading(tr("help.mouse"));
  show_help_row(tr("help.select"), tr("help.click_or_drag"));
  show_help_row(tr("help.select_type"), tr("help.double_click"));
  show_help_row(tr("help.order"), tr("help.right_click"));
  show_help_row(tr("help.line"), tr("help.right_drag"));
  show_help_row(tr("help.add"), tr("key.shift"));
  show_help_row(tr("help.together"), tr("key.ctrl"));
  show_help_row(tr("help.zoom"), tr("help.wheel"));
  show_help_row(tr("help.scroll"), tr("help.middle_drag"));
}

void show_game_columns(const Bindings& keys) {
  ImGui::TableNextColumn();
  show_mouse_help();
  show_help_row(tr("help.card"), key_range(keys, KeyAction::first_card_slot, card_slots));
  gap();
  show_action_group(keys, KeyAction::select_army);
  const std::string groups = key_range(keys, KeyAction::first_group, control_groups);
  show_help_row(tr("help.recall_group"), groups);
  show_help_row(tr("help.set_group"), with_key(tr("key.ctrl"), groups));
  show_help_row(tr("help.add_to_group"), with_key(tr("key.shift"), groups));

  ImGui::TableNextColumn();
  show_action_group(keys, KeyAction::pan_left);
  const std::string bookmarks = key_range(keys, KeyAction::first_bookmark, camera_bookmarks);
  show_help_row(tr("help.go_to_bookmark"), bookmarks);
  show_help_row(tr("help.set_bookmark"), with_key(tr("key.ctrl"), bookmarks));
  gap();
  show_action_group(keys, KeyAction::cancel);

  ImGui::TableNextColumn();
  show_action_group(keys, KeyAction::chat);
  gap();
  show_action_group(keys, KeyAction::seek_back);
}

void show_editor_columns(const Bindings& keys) {
  ImGui::TableNextColumn();
  show_action_group(keys, KeyAction::tool_brush);
  gap();
  show_help_row(tr("help.zoom"), tr("help.wheel"));
  show_help_row(tr("help.scroll"), tr("help.right_drag"));
  show_help_row(action_title(KeyAction::tool_pick), tr("help.right_click"));
  ImGui::TableNextColumn();
  show_action_group(keys, KeyAction::paint_grass);
  gap();
  heading(tr("help.window"));
  show_help_row(tr("editor.play_test"), keys.label(KeyAction::play_test));
  show_help_row(action_title(KeyAction::show_whole_map), keys.label(KeyAction::show_whole_map));
  show_help_row(tr("editor.hide_panels"), keys.label(KeyAction::toggle_overlay));
  show_help_row(tr("settings.title"), keys.label(KeyAction::toggle_menu));
  ImGui::TableNextColumn();
  show_action_group(keys, KeyAction::undo);
}

}  // namespace

bool show_key_help(const Bindings& keys, KeyScope scope) {
  const Dialog dialog{"keys", tr("help.title"), scaled(1100, 0)};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(8, 4)));
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, im(scaled(14, 0)));
  if (ImGui::BeginTable("columns", 3)) {
    scope == KeyScope::game ? show_game_columns(keys) : show_editor_columns(keys);
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
  return footer() != Answer::back;
}

}  // namespace muster::app
