#include <map>

#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/side_panel.hpp"
#include "app/hud/words.hpp"

namespace muster::app::editor {
namespace {

/// One row for all of a kind. Each click goes to the next of them.
void show_alike(const Context& context, const std::vector<const sim::Finding*>& alike, Colour colour) {
  const IdScope scope{static_cast<int>(alike.front()->kind)};
  int& clicks = *ImGui::GetStateStorage()->GetIntRef(ImGui::GetID("clicks"));
  const std::size_t shown = static_cast<std::size_t>(std::max(clicks - 1, 0)) % alike.size();
  const sim::Finding& finding = *alike[shown];
  std::string text =
      tr("finding." + std::string{finding.kind_name()}, finding.start + 1, finding.other + 1,
         count_text(finding.amount), count_text(finding.other_amount),
         finding.kind == sim::FindingKind::misplaced_object ? display_name(finding.detail) : finding.detail);
  if (alike.size() > 1) text = tr("editor.one_of", text, shown + 1, alike.size());
  const float width = rest_of_line() - scaled(12);
  const Point corner = from_im(ImGui::GetCursorScreenPos());
  const float height = ImGui::CalcTextSize(text.data(), text.data() + text.size(), false, width).y;
  if (ImGui::Selectable("##finding", false, 0, {0, height}))
    go_to(context.camera, alike[clicks++ % alike.size()]->place);
  hint(alike.size() > 1 ? tr("editor.go_to_each") : tr("editor.go_there"));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(im(corner), im(corner + Point{scaled(3), height}), im(colour));
  need_glyphs(text);
  list.AddText(nullptr, 0, im(corner + scaled(10, 0)), im(theme::text), text.data(), text.data() + text.size(), width);
}

void show_findings(const Context& context, std::span<const sim::Finding> findings, Colour colour) {
  std::map<sim::FindingKind, std::vector<const sim::Finding*>> by_kind;
  for (const sim::Finding& finding : findings) by_kind[finding.kind].push_back(&finding);
  for (const auto& [kind, alike] : by_kind) show_alike(context, alike, colour);
}

void show_shares(const CheckReport& report) {
  const std::vector<sim::StartSurvey>& starts = report.survey.starts;
  ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, im(scaled(4, 2)));
  {
    Table table{
        "shares",
        {{"", scaled(20)}, {tr("editor.home_ore")}, {tr("editor.nearest_ore")}, {tr("editor.land"), scaled(44)}}};
    for (std::size_t index = 0; index < starts.size(); ++index) {
      table.row();
      table.cell();
      start_chip(index);
      for (const auto share : {&sim::StartSurvey::home_ore, &sim::StartSurvey::nearest_ore}) {
        const bool has_less = starts[index].*share < std::ranges::max(starts, {}, share).*share;
        table.cell(count_text(starts[index].*share), has_less ? render::colours::caution : theme::text);
      }
      table.cell(tr("hud.percent", report.land_percent[index]));
    }
  }
  ImGui::PopStyleVar();
  hint(tr("editor.shares_help", sim::home_reach));
}

void show_walks(const std::vector<sim::StartSurvey>& starts) {
  const float column = scaled(58);
  caption(tr("editor.walks"));
  for (std::size_t from = 0; from < starts.size(); ++from) {
    start_chip(from);
    float x = scaled(32);
    ImGui::SameLine(x);
    for (std::size_t to = 0; to < starts.size(); ++to) {
      if (to == from) continue;
      if (x + column > ImGui::GetWindowContentRegionMax().x + scaled(8)) {
        ImGui::NewLine();
        x = scaled(32);
      }
      ImGui::SetCursorPosX(x);
      x += column;
      label(std::to_string(to + 1) + ':', theme::quiet);
      ImGui::SameLine(0, scaled(3));
      const std::optional<i32> walk = starts[from].walks[to];
      const bool is_nearest = walk && walk == starts[from].walks[*starts[from].nearest_rival()];
      label(walk ? std::to_string(*walk) : "-", is_nearest ? theme::accent : theme::text);
      ImGui::SameLine();
    }
    ImGui::NewLine();
  }
}

}  // namespace

void show_checks(const Context& context) {
  const sim::MapSurvey& survey = context.report.survey;
  if (context.report.revision == 0) return label(tr("editor.checking"), theme::quiet, Font::strong);
  if (!survey.problems.empty()) {
    label(tr("editor.unplayable"), render::colours::bad, Font::strong);
  } else if (!survey.warnings.empty()) {
    label(tr("editor.playable"), render::colours::caution, Font::strong);
  } else {
    label(tr("editor.fair"), render::colours::good, Font::strong);
  }
  if (context.report.revision != context.document.revision()) {
    ImGui::SameLine();
    label("…", theme::quiet);
  }
  show_findings(context, survey.problems, render::colours::bad);
  show_findings(context, survey.warnings, render::colours::caution);
  if (context.report.land_percent.empty()) return;
  gap(scaled(2));
  checkbox(action_title(KeyAction::toggle_territory), context.switches.territory);
  action_hint(context, KeyAction::toggle_territory);
  show_shares(context.report);
  if (survey.starts.size() > 1) show_walks(survey.starts);
}

}  // namespace muster::app::editor
