#include "app/hud/match_menu.hpp"

#include "app/hud/forms.hpp"
#include "app/match/room.hpp"

namespace muster::app {
namespace {

constexpr std::size_t most_listed_players = 6;

void show_gifts(const HudContext& hud, sim::Seat ally) {
  const IdScope scope{ally};
  for (const sim::i32 amount : {100, 1000}) {
    const EnabledIf affordable{hud.view().economy(*hud.view().seat()).ore >= amount};
    if (button(tr("hud.give", count_text(amount)), Tone::plain, {0, scaled(20)}))
      hud.controller.send(sim::GiveOre{ally, amount});
    hint(tr("hud.ally_has", count_text(hud.view().economy(ally).ore)));
    ImGui::SameLine();
  }
}

void show_standings(const HudContext& hud) {
  const sim::PlayerView& view = hud.view();
  const std::size_t seats = view.setup().seats.size();
  Table table{"players", {{}, {"", scaled(70)}, {"", scaled(220)}}, seats > most_listed_players ? scaled(170) : 0};
  for (sim::Seat seat = 0; seat < static_cast<sim::Seat>(seats); ++seat) {
    table.row();
    table.cell();
    seat_label(view.setup(), seat);
    table.cell(team_name(view.setup().seats[seat].team), theme::quiet);
    table.cell();
    if (view.is_defeated(seat)) {
      label(tr("hud.defeated"), render::colours::bad);
    } else if (hud.controller.has_command() && view.seat() == seat) {
      label(tr("hud.you"), theme::accent);
    } else if (hud.controller.has_command() && view.is_friend(seat)) {
      show_gifts(hud, seat);
    }
  }
}

}  // namespace

bool MatchMenu::show(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts) {
  {
    const Panel panel{"menu button", anchor::top_right, {}, {}, PanelKind::bare};
    if (button(tr("hud.keys"))) hud.shell.show_keys();
    hint(hud.key_label(KeyAction::show_keys));
    ImGui::SameLine();
    if (button(tr("hud.menu"))) toggle();
    hint(hud.key_label(KeyAction::toggle_menu));
  }
  pause_while_open(hud);
  if (page_ == Page::main) {
    if (!hud.shell.shows_dialog()) show_main_page(hud, parts);
  } else if (is_open()) {
    const bool leaving = page_ == Page::leave;
    const Answer answer = leaving ? confirm(tr("hud.leave_question"), tr("hud.leave"))
                                  : confirm(tr("hud.surrender_question"), tr("hud.surrender"));
    if (answer == Answer::accept && !leaving) hud.controller.send(sim::Surrender{});
    if (answer != Answer::none) page_ = answer == Answer::back ? Page::main : Page::closed;
    return leaving && answer == Answer::accept;
  }
  return false;
}

void MatchMenu::show_main_page(const HudContext& hud, std::span<const std::unique_ptr<HudPart>> parts) {
  const Dialog dialog{"match menu", map_name(hud.view().map()), scaled(540, 0)};
  show_standings(hud);
  gap(scaled(2));
  if (wide_button(tr("hud.resume"), Tone::primary) || take_cancel_key()) page_ = Page::closed;
  for (const std::unique_ptr<HudPart>& part : parts) {
    if (part->show_menu_entries(hud)) page_ = Page::closed;
  }
  if (wide_button(tr("settings.title"))) hud.shell.show_settings();
  if (hud.controller.has_command() && wide_button(tr("hud.surrender"))) page_ = Page::surrender;
  if (wide_button(tr("hud.leave"))) page_ = Page::leave;
}

void MatchMenu::pause_while_open(const HudContext& hud) {
  Room* room = hud.match.room();
  const bool open = is_open() || is_dialog_open();
  if (std::exchange(was_open_, open) == open || room == nullptr) return;
  const RoomView view = room->view();
  if (open && (view.port || view.paused_by)) return;
  if (std::exchange(paused_it_, open) != open) room->ask(SetPaused{open});
}

}  // namespace muster::app
