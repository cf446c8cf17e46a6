#include "app/lan/room_panel.hpp"

#include <fmt/format.h>

#include "app/hud/words.hpp"
#include "app/lan/room_widgets.hpp"
#include "app/lan/room_words.hpp"
#include "app/text/text.hpp"

namespace muster::app {
namespace {

/// Below the resources and the menu's button.
constexpr float room_panel_drop = 52;

bool holds_up_the_match(const MemberView& member) {
  return member.active && (member.lag != Lag::none || is_silent(member));
}

std::string laggard_text(const MemberView& member, const RoomView& view) {
  if (member.local) return member.lag == Lag::processor ? tr("room.lag_own_processor") : tr("room.lag_own_link");
  if (is_silent(member)) {
    const auto left = ceil<std::chrono::seconds>(view.drop_after - member.silence).count();
    return left > 0 && can_outvote_one(view) ? tr("room.lag_silent_for", member.name, left)
                                             : tr("room.lag_silent", member.name);
  }
  return member.lag == Lag::processor ? tr("room.lag_processor", member.name) : tr("room.lag_link", member.name);
}

Tinted seat_standing(SeatState state, const MemberView* member) {
  if (state == SeatState::beaten) return {tr("room.seat_beaten"), theme::quiet};
  if (state == SeatState::loading) return {tr("room.seat_loading"), render::colours::info};
  if (state == SeatState::minded) return {tr("room.seat_minded"), render::colours::caution};
  return member == nullptr ? Tinted{tr("room.seat_bot"), theme::quiet} : link_text(*member);
}

}  // namespace

RoomPanel::RoomPanel(Room& room, const RoomView& view, SavePanel& saves)
    : room_(&room),
      view_(&view),
      saves_(&saves),
      watches_(view.own_port && view.local() != nullptr && !view.local()->seat),
      // An observer is shown at once which seats can be taken.
      lists_players_(watches_) {}

bool RoomPanel::may_steer() const {
  const MemberView* const local = view_->local();
  return view_->phase == RoomPhase::playing && local != nullptr && (local->seat || local->active);
}

void RoomPanel::change_speed(int direction) {
  const auto speed = static_cast<int>(view_->speed_percent);
  const auto faster = std::ranges::upper_bound(usual_speeds, speed);
  const auto not_slower = std::ranges::lower_bound(usual_speeds, speed);
  if (direction > 0 && faster != usual_speeds.end()) room_->ask(SetSpeed{static_cast<sim::u32>(*faster)});
  if (direction < 0 && not_slower != usual_speeds.begin()) room_->ask(SetSpeed{static_cast<sim::u32>(not_slower[-1])});
}

bool RoomPanel::handle(const HudContext& /*hud*/, const InputEvent& event) {
  if (is_press_of(event, KeyAction::player_list)) {
    lists_players_ = !lists_players_;
  } else if (is_press_of(event, KeyAction::pause)) {
    room_->ask(SetPaused{!view_->paused_by});
  } else if (is_press_of(event, KeyAction::speed_up)) {
    change_speed(1);
  } else if (is_press_of(event, KeyAction::slow_down)) {
    change_speed(-1);
  } else {
    return false;
  }
  return true;
}

void RoomPanel::show(const HudContext& hud) {
  if (view_->phase == RoomPhase::lobby || view_->phase == RoomPhase::closed) return;
  if (!view_->lacks_quorum) choice_ = Choice::open;
  banner_height_ = 0;
  if (watches_ && hud.status.local_seat) {
    watches_ = lists_players_ = false;
    hud.camera.frame(home_area(hud.view()));
  }

  if (view_->lacks_quorum && choice_ != Choice::waits) {
    show_lack_of_quorum(hud);
  } else if (view_->own_port || !is_dialog_open()) {
    show_banner(hud);
  }
  if (lists_players_) show_players(hud);
}

void RoomPanel::show_banner(const HudContext& hud) {
  const RoomView& view = *view_;
  const bool in_step = view.phase == RoomPhase::playing && !view.reconnecting;
  const bool waits = view.lacks_quorum || std::ranges::any_of(view.members, holds_up_the_match);
  if (in_step && !waits && !view.paused_by) {
    if (view.speed_percent == 100) return;
    const Panel panel{"room speed", anchor::top, {}, scaled(0, room_panel_drop), PanelKind::display};
    label(tr("room.speed_is", view.speed_percent), theme::accent, Font::small);
    return;
  }
  const Panel panel{"room banner", anchor::top, {}, scaled(0, room_panel_drop)};
  banner_height_ = ImGui::GetWindowHeight() + scaled(6);
  if (view.reconnecting) label(tr("room.reconnecting"), theme::accent, Font::strong);
  if (view.phase == RoomPhase::loading) label(tr("room.waiting_to_load"), theme::accent, Font::strong);
  if (view.paused_by) {
    ImGui::AlignTextToFramePadding();
    label(view.own_port ? tr("room.paused_by", *view.paused_by) : tr("room.paused_alone"), theme::accent, Font::strong);
    if (may_steer()) {
      ImGui::SameLine(0, scaled(16));
      if (button(tr("room.resume_key", hud.key_label(KeyAction::pause)))) room_->ask(SetPaused{false});
    }
  }
  for (const MemberView& member : view.members) {
    if (holds_up_the_match(member)) show_laggard(member);
  }
  if (view.lacks_quorum && wide_button(tr("room.choices"))) choice_ = Choice::open;
}

void RoomPanel::show_laggard(const MemberView& member) {
  ImGui::AlignTextToFramePadding();
  label(laggard_text(member, *view_), render::colours::caution);
  const MemberView* const local = view_->local();
  if (member.local || view_->lacks_quorum || !can_outvote_one(*view_) || local == nullptr || !local->active) return;
  ImGui::SameLine(0, scaled(16));
  removal_button(*room_, *view_, member, 0);
}

void RoomPanel::show_lack_of_quorum(const HudContext& hud) {
  if (choice_ == Choice::confirming) {
    const Answer answer = confirm(tr("room.go_on_question"), tr("room.go_on"));
    if (answer == Answer::accept) room_->ask(GoOnAlone{});
    if (answer != Answer::none) choice_ = answer == Answer::accept ? Choice::waits : Choice::open;
    return;
  }
  std::vector<std::string_view> missing;
  for (const MemberView& member : view_->members) {
    if (member.active && is_silent(member)) missing.push_back(member.name);
  }
  const Dialog dialog{"no quorum", tr("room.no_quorum"), scaled(600, 0)};
  paragraph(tr("room.no_quorum_text", fmt::format("{}", fmt::join(missing, ", "))));
  gap();
  const Point third{share_of_line(3), 0};
  if (button(tr("room.wait"), Tone::primary, third) || take_cancel_key()) choice_ = Choice::waits;
  ImGui::SameLine();
  if (button(tr("room.save"), Tone::plain, third)) saves_->quick_save(hud);
  ImGui::SameLine();
  const EnabledIf enabled{view_->local() != nullptr && view_->local()->active};
  if (button(tr("room.go_on"), Tone::plain, third)) choice_ = Choice::confirming;
  hint(tr("room.go_on_hint"));
}

void RoomPanel::show_players(const HudContext& hud) {
  const RoomView& view = *view_;
  if (!view.setup || view.local() == nullptr) return;
  const Panel panel{"players", anchor::top_right, scaled(470, 0), {0, scaled(room_panel_drop) + banner_height_}};
  const auto unseated = std::ranges::count(view.members, std::optional<sim::Seat>{}, &MemberView::seat);
  constexpr std::ptrdiff_t most_rows = 8;
  const bool scrolls = std::ssize(view.seats) + unseated > most_rows;
  Table table{"members", {{""}, {"", scaled(130)}, {"", scaled(110)}}, scrolls ? scaled(320) : 0};
  const auto show_row = [&](Colour colour, const std::string& name, const Tinted& standing, const MemberView* member) {
    table.row();
    table.cell();
    meter(1, colour, {scaled(6), ImGui::GetFrameHeight()});
    ImGui::SameLine();
    ImGui::AlignTextToFramePadding();
    label(name, member != nullptr && member->local ? theme::accent : theme::text);
    level_cell(table, standing.text, standing.colour);
    table.cell();
    if (member != nullptr) removal_button(*room_, view, *member, rest_of_line());
  };
  for (sim::Seat seat = 0; std::cmp_less(seat, view.seats.size()); ++seat) {
    const IdScope scope{seat};
    const MemberView* const member = member_of(view, view.seats[seat].member);
    show_row(render::seat_colour(*view.setup, seat), member != nullptr ? member->name : seat_name(*view.setup, seat),
             seat_standing(view.seats[seat].state, member), member);
    if (view.seats[seat].state == SeatState::bot && !hud.status.local_seat && view.own_port &&
        wide_button(tr("room.take_seat"), Tone::primary)) {
      room_->ask(TakeSeat{seat});
    }
  }
  for (const MemberView& member : view.members) {
    if (!member.seat)
      show_row({}, member.name, {member.server ? tr("room.server") : tr("room.observer"), theme::quiet}, &member);
  }
}

bool RoomPanel::show_menu_entries(const HudContext& hud) {
  if (may_steer()) {
    field(tr("room.speed"));
    auto speed = static_cast<int>(view_->speed_percent);
    if (number_combo("speed", usual_speeds, speed, percent_text)) room_->ask(SetSpeed{static_cast<sim::u32>(speed)});
  }
  // The menu itself pauses a solo match.
  if (!view_->own_port) return false;
  const Point half{share_of_line(2), 0};
  const bool lists = button(tr("room.connections", hud.key_label(KeyAction::player_list)), Tone::plain, half);
  lists_players_ = lists_players_ || lists;
  ImGui::SameLine();
  const EnabledIf enabled{may_steer()};
  const bool toggles = button(view_->paused_by ? tr("room.resume") : tr("room.pause"), Tone::plain, half);
  if (toggles) room_->ask(SetPaused{!view_->paused_by});
  return lists || toggles;
}

}  // namespace muster::app
