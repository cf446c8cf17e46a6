#include "app/scenes/main_menu.hpp"

#include <random>

#include "app/editor/doors.hpp"
#include "app/hud/forms.hpp"
#include "app/hud/plates.hpp"
#include "app/hud/words.hpp"
#include "app/match/keys.hpp"
#include "app/replay/library_screen.hpp"
#include "app/scenes/lan_browser.hpp"
#include "app/scenes/match_scene.hpp"

namespace muster::app {
namespace {

constexpr float menu_width = 360;
constexpr float menu_margin = 56;
constexpr sim::i32 huge_army = 5'000;

/// Darkens the left of the battle, so that the menu reads over it.
void draw_menu_shade() {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  const float solid = scaled(menu_margin + menu_width - 40);
  const ImU32 dark = im(theme::well.with_alpha(225));
  const ImU32 clear = im(theme::well.with_alpha(0));
  list.AddRectFilled({0, 0}, {solid, screen_size().y}, dark);
  list.AddRectFilledMultiColor({solid, 0}, {solid + scaled(240), screen_size().y}, dark, clear, clear, dark);
}

void show_game_title() {
  ImGui::Dummy(im(scaled(menu_width, 76)));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Point left = item_area().lerp(anchor::left);
  draw_emblem(list, Rect::at(left - scaled(0, 28), scaled(52, 56)));
  draw_text(list, "MUSTER", left + scaled(66, 0), anchor::left, theme::text, Font::title);
  label(tr("menu.tagline"), theme::quiet);
  gap(scaled(14));
}

/// A large button with a line under its name.
bool menu_entry(const std::string& name, std::string_view detail, Tone tone = Tone::plain) {
  const bool clicked = ImGui::InvisibleButton(name.c_str(), {rest_of_line(), scaled(56)});
  const bool primary = tone == Tone::primary;
  draw_button_face(primary ? theme::accent : theme::button);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const Point left = item_area().min + scaled(18, 0);
  draw_text(list, name, left + scaled(0, 20), anchor::left, primary ? theme::well : theme::text, Font::strong);
  draw_text(list, detail, left + scaled(0, 39), anchor::left, primary ? theme::well : theme::quiet, Font::small);
  return clicked;
}

}  // namespace

Next MainMenu::show(const FrameInput& input) {
  shell_->draw_backdrop(input);
  if (shell_->shows_dialog()) return Next::stay;
  draw_menu_shade();
  draw_text(*ImGui::GetBackgroundDrawList(), MUSTER_VERSION, screen_size() - scaled(12, 8), anchor::bottom_right,
            theme::text, Font::small);
  const Panel panel{"main menu", anchor::left, scaled(menu_width, 0), scaled(menu_margin - 8, 0), PanelKind::bare};
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, im(scaled(8, 8)));
  show_game_title();
  Next next = Next::stay;
  try {
    next = show_entries();
  } catch (const std::exception& error) {
    shell_->report_problem(error.what());
  }
  ImGui::PopStyleVar();
  return next;
}

Next MainMenu::show_entries() {
  if (may_rejoin() && menu_entry(tr("lan.rejoin_last"), tr("lan.rejoin_hint"), Tone::primary))
    shell_->open(std::make_unique<LanBrowser>(*shell_, LanBrowser::Opening::rejoin));
  if (menu_entry(tr("menu.skirmish"), tr("menu.skirmish_detail"), may_rejoin() ? Tone::plain : Tone::primary))
    start({.map = "twin_fords"});
  if (menu_entry(tr("menu.battle"), tr("menu.battle_detail", count_text(huge_army))))
    start({.map = "amber_plain", .army = huge_army});
  if (menu_entry(tr("lan.title"), tr("lan.detail"))) shell_->open(std::make_unique<LanBrowser>(*shell_));
  if (menu_entry(tr("menu.tutorial"), tr("menu.tutorial_detail")))
    start({.map = "tutorial", .bot_levels = {sim::BotLevel::passive}});
  gap(scaled(2));
  const Point half{share_of_line(2), scaled(36)};
  if (button(tr("lobby.title_alone"), Tone::plain, half)) start({.map = "four_lakes"}, true);
  ImGui::SameLine();
  if (button(tr("editor.title"), Tone::plain, half)) shell_->open(editor::editor_on(*shell_, editor::new_map()));
  if (button(tr("replay.load_game"), Tone::plain, half))
    shell_->open(std::make_unique<LibraryScreen>(*shell_, Shelf::saves));
  ImGui::SameLine();
  if (button(tr("replay.replays"), Tone::plain, half))
    shell_->open(std::make_unique<LibraryScreen>(*shell_, Shelf::replays));
  if (button(tr("settings.title"), Tone::plain, half)) shell_->show_settings();
  ImGui::SameLine();
  return button(tr("menu.quit"), Tone::plain, half) ? Next::leave : Next::stay;
}

bool MainMenu::may_rejoin() {
  // Only now and then, since it reads files. It changes while other scenes are shown.
  if (const Clock::time_point now = Clock::now(); now >= rejoin_stale_at_) {
    may_rejoin_ = room_to_rejoin(shell_->peer().data_dir).has_value();
    rejoin_stale_at_ = now + std::chrono::seconds{1};
  }
  return may_rejoin_;
}

void MainMenu::start(SetupOptions setup, bool in_lobby) {
  setup.seed = std::random_device{}();
  shell_->open(std::make_unique<MatchScene>(*shell_, start_match(Solo{setup, in_lobby}, shell_->peer())));
}

}  // namespace muster::app
