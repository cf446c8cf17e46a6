#include "app/overlay/console.hpp"

#include <imgui_stdlib.h>

#include "app/hud/forms.hpp"
#include "app/overlay/console_commands.hpp"

namespace muster::app {

void Console::toggle() { wants_keyboard_ = open_ = !open_; }

void Console::show(const HudContext& hud) {
  if (!open_) return;
  const Panel panel{"console", anchor::top_left, scaled(700, 310), scaled(0, 52), PanelKind::dialog};
  show_log(hud.shell.log());
  show_prompt(hud);
}

void Console::show_log(const Log& log) {
  ImGui::BeginChild("log", {0, -ImGui::GetFrameHeightWithSpacing()});
  for (const LogLine& line : log.recent()) {
    label(line.time, theme::edge);
    ImGui::SameLine(scaled(76));
    paragraph(line.text, line.severity == Severity::warning ? render::colours::caution : theme::text);
  }
  if (std::exchange(wants_last_line_, false) || ImGui::GetScrollY() >= ImGui::GetScrollMaxY()) ImGui::SetScrollHereY(1);
  ImGui::EndChild();
}

void Console::show_prompt(const HudContext& hud) {
  if (std::exchange(wants_keyboard_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  const bool entered =
      ImGui::InputTextWithHint("##line", tr("console.prompt").c_str(), &line_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackHistory |
                                   ImGuiInputTextFlags_CallbackCompletion,
                               edit_line, this);
  need_glyphs(line_);
  if (take_cancel_key() || (ImGui::IsItemDeactivated() && ImGui::IsKeyPressed(ImGui::GetKeyIndex(ImGuiKey_Escape))))
    open_ = false;
  if (!entered) return;
  ImGui::SetKeyboardFocusHere(-1);
  wants_last_line_ = true;
  const std::string line = std::exchange(line_, {});
  if (!line.empty() && (history_.empty() || history_.back() != line)) history_.push_back(line);
  recalled_ = history_.size();
  run_console_line(hud, line);
}

int Console::edit_line(ImGuiInputTextCallbackData* edit) {
  Console& console = *static_cast<Console*>(edit->UserData);
  std::string line = completed_console_line(edit->Buf);
  if (edit->EventFlag == ImGuiInputTextFlags_CallbackHistory) {
    std::size_t& recalled = console.recalled_;
    if (edit->EventKey == ImGuiKey_UpArrow && recalled > 0) --recalled;
    if (edit->EventKey == ImGuiKey_DownArrow && recalled < console.history_.size()) ++recalled;
    line = recalled < console.history_.size() ? console.history_[recalled] : "";
  }
  edit->DeleteChars(0, edit->BufTextLen);
  edit->InsertChars(0, line.c_str());
  return 0;
}

}  // namespace muster::app
