#include "app/lan/lobby_screen.hpp"

#include <fmt/format.h>

#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"
#include "app/lan/seat_table.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

constexpr float lobby_side_width = 310;
constexpr float lobby_refusal_seconds = 10;
constexpr sim::i32 usual_army = 1000;

std::string units_text(int count) { return count_text(count); }

/// Like `field`, for a narrow column.
void setting(std::string_view name) {
  ImGui::AlignTextToFramePadding();
  label(name, theme::quiet);
  ImGui::SameLine(scaled(164));
}

void edit_match_settings(MatchSettings& settings) {
  int mode = settings.army ? 1 : 0;
  if (choice(std::array{tr("lobby.skirmish"), tr("lobby.battle")}, mode)) {
    settings.army = mode == 1 ? std::optional(usual_army) : std::nullopt;
  }
  if (settings.army) {
    setting(tr("lobby.army"));
    number_combo("army", {50, 100, 200, 500, usual_army, 2000, 5000, 10'000, 20'000}, *settings.army, units_text);
  } else {
    setting(tr("lobby.unit_cap"));
    number_combo("unit cap", {100, 200, 500, 1000, 2000, 5000, 10'000}, settings.unit_cap, units_text);
  }
  checkbox(tr("lobby.random_starts"), settings.random_starts);
  checkbox(tr("lobby.cheats"), settings.cheats);
}

void list_match_settings(const MatchSettings& settings) {
  setting(tr("lobby.mode"));
  label(settings.army ? tr("lobby.battle") : tr("lobby.skirmish"));
  setting(settings.army ? tr("lobby.army") : tr("lobby.unit_cap"));
  label(units_text(settings.army.value_or(settings.unit_cap)));
  setting(tr("lobby.random_starts"));
  label(settings.random_starts ? tr("lobby.yes") : tr("lobby.no"));
  setting(tr("lobby.cheats"));
  label(settings.cheats ? tr("lobby.yes") : tr("lobby.no"), settings.cheats ? render::colours::caution : theme::text);
}

}  // namespace

bool LobbyScreen::show() {
  if (std::exchange(picker_closed_, false)) picker_.reset();
  if (picker_) {
    const Answer answer = picker_->show();
    if (answer == Answer::accept) room_->ask(ChooseMap{picker_->chosen()});
    picker_closed_ = answer != Answer::none || !may_set_up();
    return false;
  }
  const bool shared = view_->own_port.has_value();
  const Point size = glm::min(scaled(shared ? 1220 : 1040, 696), screen_size() - scaled(16));
  const Dialog dialog{"lobby", shared ? tr("lobby.title") : tr("lobby.title_alone"), size};
  const float height = room_above_footer();
  ImGui::BeginChild("people", {rest_of_line() - scaled(lobby_side_width + 18), height});
  show_people(height);
  ImGui::EndChild();
  ImGui::SameLine(0, scaled(18));
  ImGui::BeginChild("match", {0, height});
  show_map();
  show_settings();
  ImGui::EndChild();
  return show_footer();
}

void LobbyScreen::show_people(float height) {
  const RoomView& view = *view_;
  if (!view.own_port) {
    show_seat_table(*room_, view, height - scaled(116));
    heading(map_name(*view.setup->map));
    paragraph(map_description(*view.setup->map), theme::quiet);
    paragraph(view.settings.army ? tr("lobby.battle_text") : tr("lobby.skirmish_text"), theme::quiet);
    // Alone, the log only says why a change was refused.
    if (!log_->entries().empty() && log_->entries().back().age_seconds < lobby_refusal_seconds)
      show_entry(log_->entries().back());
    return;
  }
  show_seat_table(*room_, view, std::round(height * (view.seats.size() > 4 || view.members.size() > 4 ? 0.66F : 0.5F)));
  const float text_line = ImGui::GetTextLineHeightWithSpacing();
  log_->show(ImGui::GetContentRegionAvail().y - ImGui::GetFrameHeightWithSpacing() -
             text_line * (view.broadcast_blocked ? 2.0F : 1.0F));
  const TextField options{tr("lobby.say"), max_chat_bytes, false, std::exchange(focuses_chat_, false)};
  if (text_field("say", draft_, options) == Edit::entered && !draft_.empty()) {
    room_->ask(Chat{Audience::all, std::exchange(draft_, {})});
    focuses_chat_ = true;
  }
  if (view.broadcast_blocked) label(tr("lobby.unannounced"), render::colours::caution);
  label(addresses_.text(shell_->peer().network_interface, *view.own_port), theme::quiet);
  if (!view.has_password) return;
  ImGui::SameLine();
  label(tr("lobby.has_password"), theme::quiet);
}

void LobbyScreen::show_map() {
  const RoomView& view = *view_;
  const sim::Map& map = *view.setup->map;
  std::vector<std::optional<Colour>> owners(map.starts.size());
  for (const sim::SeatSetup& seat : view.setup->seats) {
    if (!view.settings.random_starts && seat.start < owners.size())
      owners[seat.start] = render::palette_colour(seat.colour);
  }
  // On a low screen the picture gives way to the settings.
  const float side = std::clamp(ImGui::GetContentRegionAvail().y - scaled(246), scaled(120), rest_of_line());
  ImGui::SetCursorPosX((rest_of_line() - side) / 2);
  const auto clicked = picture_.show(view.setup->map, side, owners);
  if (const std::optional<sim::Seat> seat = view.local()->seat; seat && clicked) {
    EditSeat edit = edit_of(view, *seat);
    edit.start = static_cast<sim::u8>(*clicked);
    room_->ask(edit);
  }
  const auto sender =
      std::ranges::find_if(view.members, [](const MemberView& member) { return member.sending.has_value(); });
  if (sender != view.members.end()) {
    transfer_meter(*sender->sending, tr("lobby.map_arrives"));
    return;
  }
  const Point size{may_set_up() ? rest_of_line() - scaled(100) : rest_of_line(), ImGui::GetFrameHeight()};
  ImGui::BeginChild("map name", im(size), false, ImGuiWindowFlags_NoScrollbar);
  ImGui::AlignTextToFramePadding();
  label(map_name(map), theme::text, Font::strong);
  if (!map.description.empty()) hint(map_description(map));
  ImGui::EndChild();
  if (!may_set_up()) return;
  ImGui::SameLine();
  if (wide_button(tr("lobby.change_map"))) picker_.emplace(shell_->peer().data_dir, map);
}

void LobbyScreen::show_settings() {
  const RoomView& view = *view_;
  if (view.resumes_at) paragraph(tr("lobby.resumes", clock_text(*view.resumes_at)), render::colours::info);
  MatchSettings settings = view.settings;
  may_set_up() ? edit_match_settings(settings) : list_match_settings(settings);
  if (settings != view.settings) room_->ask(ChangeSettings{settings});
  setting(tr("room.speed"));
  auto speed = static_cast<int>(view.speed_percent);
  if (!view.local()->leader) {
    label(percent_text(speed));
  } else if (number_combo("speed", usual_speeds, speed, percent_text)) {
    room_->ask(SetSpeed{static_cast<sim::u32>(speed)});
  }
}

std::string LobbyScreen::status_text() const {
  if (!view_->own_port) return {};
  if (std::ranges::contains(view_->seats, SeatState::open, &SeatView::state)) {
    return view_->local()->leader ? tr("lobby.seats_open_leader") : tr("lobby.seats_open");
  }
  std::vector<std::string_view> unready;
  for (const MemberView& member : view_->members) {
    if (member.seat && !member.ready) unready.push_back(member.name);
  }
  if (unready.empty()) return {};
  return unready.size() == 1 ? tr("lobby.one_unready", unready.front()) : tr("lobby.several_unready", unready.size());
}

bool LobbyScreen::show_footer() {
  const MemberView& local = *view_->local();
  const Point size = scaled(180, 0);
  ImGui::SetCursorPosY(ImGui::GetWindowContentRegionMax().y - ImGui::GetFrameHeight());
  // Unlike a menu, a lobby on the LAN is not left by one stray key.
  const bool leaves = view_->own_port ? button(tr("lobby.leave"), Tone::plain, size)
                                      : button(tr("common.back"), Tone::plain, size) || take_cancel_key();
  const float ready_at = ImGui::GetWindowContentRegionMax().x - size.x;
  draw_text(*ImGui::GetWindowDrawList(), status_text(),
            {ImGui::GetWindowPos().x + ready_at - scaled(16), item_area().centre().y}, anchor::right, theme::quiet,
            Font::body);
  ImGui::SameLine(ready_at);
  const EnabledIf enabled{local.seat.has_value()};
  const std::string& text = !view_->own_port ? tr("lobby.begin")
                            : local.ready    ? tr("lobby.unready")
                                             : tr("lobby.be_ready");
  if (button(text, local.ready ? Tone::plain : Tone::primary, size)) room_->ask(SetReady{!local.ready});
  return leaves;
}

}  // namespace muster::app
