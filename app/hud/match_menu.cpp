#include "app/hud/match_menu.hpp"

#include <fmt/core.h>

#include "app/hud/forms.hpp"
#include "app/hud/words.hpp"

namespace muster::app {
namespace {

bool is_playing(const sim::PlayerView& view) { return view.seat() && !view.is_defeated(*view.seat()) && !view.over(); }

void show_gifts(const HudContext& hud, sim::Seat ally) {
  ImGui::PushID(ally);
  for (const sim::i32 amount : {100, 1000}) {
    ImGui::BeginDisabled(hud.view().economy(*hud.view().seat()).ore < amount);
    if (ImGui::SmallButton(fmt::format("Give {}", amount).c_str())) hud.controller.send(sim::GiveOre{ally, amount});
    ImGui::EndDisabled();
    ImGui::SameLine();
  }
  label(fmt::format("has {}", hud.view().economy(ally).ore), theme::quiet);
  ImGui::PopID();
}

}  // namespace

void seat_label(const sim::Setup& setup, sim::Seat seat) {
  meter(1, render::seat_colour(setup, seat), scaled(18, 18));
  ImGui::SameLine();
  label(seat_name(setup, seat));
}

void MatchMenu::toggle() { page_ = page_ == Page::closed ? Page::players : Page::closed; }

bool MatchMenu::show(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts) {
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, im(scaled(6, 6)));
  {
    const Panel panel{"menu button", anchor::top_right};
    if (ImGui::Button("Menu")) toggle();
  }
  ImGui::PopStyleVar();
  if (page_ == Page::closed) return false;

  const Panel panel{"match menu", anchor::middle, scaled(520, 0), scaled(0, -40)};
  if (page_ == Page::leave) return confirm("Leave the match?", "Leave");
  if (page_ == Page::players) {
    show_players(hud, parts);
  } else if (confirm("Give up this match?", "Surrender")) {
    hud.controller.send(sim::Surrender{});
  }
  return false;
}

void MatchMenu::show_players(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts) {
  const sim::PlayerView& view = hud.view();
  centred_label(view.map().name, theme::text, Font::heading);
  if (ImGui::BeginTable("players", 3)) {
    ImGui::TableSetupColumn("name", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("team", ImGuiTableColumnFlags_WidthFixed, scaled(60));
    ImGui::TableSetupColumn("standing", ImGuiTableColumnFlags_WidthFixed, scaled(240));
    for (std::size_t index = 0; index < view.setup().seats.size(); ++index) {
      const auto seat = static_cast<sim::Seat>(index);
      ImGui::TableNextColumn();
      seat_label(view.setup(), seat);
      ImGui::TableNextColumn();
      label(fmt::format("Team {}", view.setup().seats[seat].team), theme::quiet);
      ImGui::TableNextColumn();
      if (view.is_defeated(seat)) {
        label("Defeated", render::colours::bad);
      } else if (view.seat() == seat) {
        label("You", theme::accent);
      } else if (is_playing(view) && view.is_friend(seat)) {
        show_gifts(hud, seat);
      }
    }
    ImGui::EndTable();
  }
  ImGui::Separator();
  const Point wide{ImGui::GetContentRegionAvail().x, 0};
  if (wide_button("Back to the match", Tone::primary)) page_ = Page::closed;
  for (const auto& part : parts) {
    if (part->show_menu_entries(hud)) page_ = Page::closed;
  }
  if (is_playing(view) && ImGui::Button("Surrender", im(wide))) page_ = Page::surrender;
  if (ImGui::Button("Leave the match", im(wide))) page_ = Page::leave;
}

bool MatchMenu::confirm(std::string_view question, const char* answer) {
  centred_label(question, theme::text, Font::heading);
  const Point half{(ImGui::GetContentRegionAvail().x - ImGui::GetStyle().ItemSpacing.x) / 2, 0};
  const bool confirmed = button(answer, Tone::primary, half);
  ImGui::SameLine();
  if (ImGui::Button("Stay", im(half)) || confirmed) page_ = Page::closed;
  return confirmed;
}

}  // namespace muster::app
